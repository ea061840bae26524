package labels

import (
	"encoding/json"
	"fmt"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
)

// JSON writes the titles, names and members as plain text with directional isolates, by their keys.
func (l *Labels) JSON() []byte { return metrics.JSON(l.kept) }

// Parse reads what JSON wrote. Nil data has no labels, and neither has the result of an error.
func Parse(data []byte) (*Labels, error) {
	l := &Labels{texts: map[string][]rich.Text{}}
	if err := json.Unmarshal(data, &l.kept); err != nil && data != nil {
		return new(Labels), fmt.Errorf("not a file of labels: %w", err)
	}
	for key, text := range l.kept {
		address, err := metrics.ParseAddress(key)
		if err != nil {
			return new(Labels), fmt.Errorf("not a file of labels: %w", err)
		}
		l.texts[address.Key()] = []rich.Text{rich.Plain(text)}
	}
	return l, nil
}
