// Package rows reads a file's rows, whether it is a table, an event log or JSON.
// Each row comes with the names of its cells, and with any sensor that it names.
package rows
