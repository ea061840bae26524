package metrics

import "strconv"

// Chart says how a figure is drawn.
type Chart struct {
	Kind  string   `json:"kind,omitempty"`
	Sort  string   `json:"sort,omitempty"`
	Color string   `json:"color,omitempty"`
	Only  []string `json:"only,omitempty"`
	Show  string   `json:"show,omitempty"`

	X         string   `json:"x,omitempty"`
	Limit     int      `json:"limit,omitempty"`
	Highlight []string `json:"highlight,omitempty"`
	Panels    bool     `json:"panels,omitempty"`
	Counts    *bool    `json:"counts,omitempty"` // false, if it is set
	Table     string   `json:"table,omitempty"`
	Center    string   `json:"center,omitempty"` // a decimal
	Against   string   `json:"against,omitempty"`
	Log       string   `json:"log,omitempty"` // the axes: x, y or xy
	Shapes    string   `json:"shapes,omitempty"`
	Match     string   `json:"match,omitempty"`
}

// CenterAt is Center as a number, or 0.
func (c Chart) CenterAt() float64 {
	at, _ := strconv.ParseFloat(c.Center, 64)
	return at
}
