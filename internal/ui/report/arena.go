package report

import "github.com/logic-highlow/highlow/internal/play/arena"

// Arena prints what happened between the entrants called a and b.
func (p Printer) Arena(counts *arena.Counts, a, b string) error {
	if p.JSON {
		return p.printJSON(counts)
	}
	return counts.Print(p.Out, escape(a), escape(b))
}
