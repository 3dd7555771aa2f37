#!/usr/bin/env python3
"""Times classify against LIBSVM and scikit-learn on one core, by CPU time,
without reading or parsing on either side.

usage: compare.py REPORT      (as ours.go prints it)
"""
import ctypes as c
import ctypes.util
import json
import sys
import time

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

with open(sys.argv[1]) as file:
    report = json.load(file)
x, probes, y, truth = (np.array(a, float) for a in report["X"] + report["Labels"])


class Problem(c.Structure):
    _fields_ = [("l", c.c_int), ("y", c.c_void_p), ("x", c.c_void_p)]


class Parameter(c.Structure):
    _fields_ = [("svm_type", c.c_int), ("kernel_type", c.c_int), ("degree", c.c_int), ("gamma", c.c_double),
                ("coef0", c.c_double), ("cache_size", c.c_double), ("eps", c.c_double), ("C", c.c_double),
                ("nr_weight", c.c_int), ("weight_label", c.c_void_p), ("weight", c.c_void_p), ("nu", c.c_double),
                ("p", c.c_double), ("shrinking", c.c_int), ("probability", c.c_int)]


def nodes(rows):
    """Returns LIBSVM's sparse rows, and their addresses."""
    a = np.zeros((len(rows), 290), np.dtype([("index", "i4"), ("value", "f8")], align=True))
    a["index"], a["value"][:, :-1] = np.r_[1:290, -1], rows
    return a, a.ctypes.data + a.strides[0] * np.arange(len(rows), dtype=np.uint64)


def timed(f):
    """Returns f's result and its best time in up to five runs, or half a second."""
    times = []
    while len(times) < 5 and sum(times) < 0.5:
        start = time.process_time()
        result = f()
        times.append(time.process_time() - start)
    return result, min(times)


def libsvm(model):
    lib = c.CDLL(ctypes.util.find_library("svm"))
    lib.svm_train.restype, lib.svm_predict.restype = c.c_void_p, c.c_double
    lib.svm_predict.argtypes = c.c_void_p, c.c_void_p
    quiet = c.CFUNCTYPE(None, c.c_char_p)(lambda _: None)
    lib.svm_set_print_string_function(quiet)
    kept, rows = nodes(x)
    also_kept, probe_rows = nodes(probes)
    problem = Problem(len(y), y.ctypes.data, rows.ctypes.data)
    settings = Parameter(kernel_type={"linear": 0, "rbf": 2}[model], gamma=1 / 289, cache_size=100, eps=1e-3, C=1, shrinking=1)
    svm, training = timed(lambda: lib.svm_train(c.byref(problem), c.byref(settings)))
    return training, *timed(lambda: [lib.svm_predict(svm, int(row)) for row in probe_rows])


def scikit_learn(model):
    peer = RandomForestClassifier(random_state=0) if model == "forest" else SVC(kernel=model, gamma="auto")
    return timed(lambda: peer.fit(x, y))[1], *timed(lambda: peer.predict(probes))


print(f"{len(x)} samples, {len(probes)} probes")
for model, ours in report["Results"].items():
    our_training, our_predicting, ours_named = ours["Training"], ours["Predicting"], np.array(ours["Named"])
    print(f"{model}: ours trains in {our_training:.2f} s, predicts in {our_predicting:.3f} s, {np.mean(ours_named == truth):.2%} right")
    for peer in [scikit_learn] if model == "forest" else [libsvm, scikit_learn]:
        training, named, predicting = peer(model)
        print(f"  against {peer.__name__}: training {training / our_training:.1f}x, prediction {predicting / our_predicting:.1f}x;"
              f" it is {np.mean(np.array(named) == truth):.2%} right, and agrees on {np.mean(np.array(named) == ours_named):.2%}", flush=True)
