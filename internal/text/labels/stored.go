package labels

import (
	"encoding/json"
	"fmt"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// isStored reports whether the label at a path is a title, a name or that of a member.
func isStored(path metrics.Address) bool {
	return path[0] == "names" || path[0] == "members" || path[0] == "figures" && path[len(path)-1] == "title"
}

// JSON writes the titles, names and members as plain text with directional isolates, by their keys.
func (l *Labels) JSON() []byte { return metrics.JSON(l.stored) }

// Parse reads what JSON wrote. Nil data has no labels, and neither has the result of an error.
func Parse(data []byte) (*Labels, error) {
	l := &Labels{texts: map[string][]rich.Text{}}
	if err := json.Unmarshal(data, &l.stored); err != nil && data != nil {
		return new(Labels), fmt.Errorf("not a file of labels: %w", err)
	}
	for key, text := range l.stored {
		address, err := metrics.ParseAddress(key)
		if err != nil {
			return new(Labels), fmt.Errorf("not a file of labels: %w", err)
		}
		l.texts[address.Key()] = []rich.Text{rich.Plain(text)}
	}
	return l, nil
}
