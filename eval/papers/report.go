package papers

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"
)

// Report is what one paper's protocol measured. It marshals to JSON as it stands.
type Report struct {
	Paper  string  `json:"paper"`
	Set    string  `json:"set"`
	Tables []Table `json:"tables"`
}

// Table is one experiment. Its rows have the same figures, in the same order.
type Table struct {
	Title string `json:"title"`
	Rows  []Row  `json:"rows"`
}

// Row is the result of one setting.
type Row struct {
	Setting string   `json:"setting"`
	Figures []Figure `json:"figures"`
}

// Figure is a measured fraction.
type Figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	// Count and Of are what the fraction counts, if it counts anything.
	Count int `json:"count,omitempty"`
	Of    int `json:"of,omitempty"`
	// Published is the paper's own figure, if it has one.
	Published *float64 `json:"published,omitempty"`
}

// rate returns the figure for count events in of trials.
func rate(name string, count, of int) Figure {
	return Figure{Name: name, Value: float64(count) / float64(max(of, 1)), Count: count, Of: of}
}

// count adds a trial to a rate.
func (f *Figure) count(event bool) {
	if event {
		f.Count++
	}
	*f = rate(f.Name, f.Count, f.Of+1)
}

// beside returns f with the paper's figure, as a fraction.
func (f Figure) beside(published float64) Figure {
	f.Published = &published
	return f
}

// String gives the percentage, then the counts and the paper's figure where there are any.
func (f Figure) String() string {
	s := fmt.Sprintf("%.3g%%", 100*f.Value)
	if f.Of > 0 {
		s += fmt.Sprintf(" (%d/%d)", f.Count, f.Of)
	}
	if f.Published != nil {
		s += fmt.Sprintf(" [paper %.5g%%]", 100**f.Published)
	}
	return s
}

// WriteText writes the tables in aligned columns.
func (r *Report) WriteText(w io.Writer) error {
	buffered := bufio.NewWriter(w) // keeps the first error for Flush
	columns := tabwriter.NewWriter(buffered, 0, 0, 3, ' ', 0)
	fmt.Fprintf(columns, "%s on %s\n", r.Paper, r.Set)
	for _, table := range r.Tables {
		fmt.Fprintf(columns, "\n%s\n", table.Title)
		for i, row := range table.Rows {
			var names, values string
			for _, f := range row.Figures {
				names, values = names+"\t"+f.Name, values+"\t"+f.String()
			}
			if i == 0 {
				fmt.Fprintln(columns, names)
			}
			fmt.Fprintln(columns, row.Setting+values)
		}
	}
	return cmp.Or(columns.Flush(), buffered.Flush())
}
