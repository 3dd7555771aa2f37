package table_test

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gaitkey/gaitkey/internal/table"
)

func TestDialectsGiveTheSameRows(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("a\tb\r\n1\t2\r\n\r\n3\t4\r\n")
	require.NoError(t, err)
	for name, text := range map[string]string{
		"commas":               "a,b\n1,2\n\n3,4",
		"carriage returns":     "a;b\r1;2\r\r3;4\r",
		"Windows":              "A,B\r\n1,2\r\n,\r\n3,4\r\n",
		"UTF-16":               utf16,
		"padding and quotes":   "\"b\", \"a\"\n\"2\", \"1\"\n  \n4 , 3\n",
		"spaces":               "a  b\n 1  2\n\n 3  4\n",
		"semicolons in a body": "a,b\n1;2\n\n3;4\n",
	} {
		want := []table.Row{{Line: 2, Cells: []string{"1", "2"}}, {Line: 4, Cells: []string{"3", "4"}}}
		_, got, err := table.ReadColumns(strings.NewReader(text), []string{"a", "b"})
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
		_, got, err = table.ReadColumns(iotest.OneByteReader(strings.NewReader(text)), []string{"a", "b"})
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]error{
		" \n\n":                                        table.ErrEmpty,
		"a,c\n1,2\n":                                   table.ErrNoHeader,
		strings.Repeat("title\n", 101) + "a,b\n":       table.ErrNoHeader,
		strings.Repeat("x", 200_000):                   table.ErrLimit,
		"a,b\n" + strings.Repeat(",", 2000):            table.ErrLimit,
		"a,b\n\"1,2\n" + strings.Repeat("1,2\n", 50e3): table.ErrLimit,
	} {
		_, _, err := table.ReadColumns(strings.NewReader(text), []string{"a", "b"})
		assert.ErrorIs(t, err, want, "%.20q", text)
	}
}
