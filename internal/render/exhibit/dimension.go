package exhibit

import (
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// A dimension is a group that divides a figure, with its members' words.
type dimension struct {
	x          Maker
	name       string
	title      rich.Text
	keys       []string
	group      *metrics.Group // nil for a defined condition
	members    map[string]metrics.Member
	bins       map[string]string // each bound's next one
	shapeNames map[string]string // on a map, of each member that has a shape; may be empty
}

func (x Maker) dimension(name string, keys []string) *dimension {
	name, _ = metrics.Lookup(x.Metrics.Groups, name)
	d := &dimension{x: x, name: name, title: x.name(name), keys: keys, group: x.Metrics.Groups[name], members: map[string]metrics.Member{}}
	if d.group == nil {
		return d
	}
	// Without a label, a group whose keys come from a column goes by that column's name.
	column := d.group.Values
	if d.kind() == metrics.DatasetRows {
		column = strings.Join(x.Metrics.Dataset.Key, " ")
	}
	if _, isGroup := metrics.Lookup(x.Metrics.Groups, column); column != "" && !isGroup && !d.isLabelled() {
		d.title = x.Literal(column)
	}
	for _, member := range d.group.Members {
		d.members[fold.Key(member.Key)] = member
	}
	if d.kind() == metrics.LowerBounds {
		d.bins = map[string]string{}
		for i := 1; i < len(d.group.From); i++ {
			d.bins[d.group.From[i-1]] = d.group.From[i]
		}
	}
	return d
}

// kind says what the members' keys are.
func (d *dimension) kind() metrics.Keys {
	if d.group == nil {
		return metrics.YesAndNo
	}
	return d.group.Keys
}

// isLabelled reports whether the title is the author's, and not a name from report.toml or the data.
func (d *dimension) isLabelled() bool { return !d.x.Labels.Get("names", d.name).IsZero() }

// heading is the title in a chart. A name that the author has not put into words is left
// out if the members need none: periods, columns, and values that all have labels.
func (d *dimension) heading() rich.Text {
	worded := d.kind() == metrics.Values && !slices.ContainsFunc(d.keys, func(key string) bool { return !d.hasLabel(key) })
	if (worded || d.kind() == metrics.Periods || d.kind() == metrics.ColumnNames) && !d.isLabelled() {
		return rich.Text{}
	}
	return d.title
}

func (d *dimension) hasLabel(key string) bool {
	return !d.x.Labels.Get("members", d.name, key).IsZero()
}

// name is the label of a group, definition, attribute or fact, or else its name.
func (x Maker) name(name string) rich.Text {
	if label := x.Labels.Get("names", name); !label.IsZero() {
		return label
	}
	return x.Literal(name)
}

// MemberLabel names a member of a group.
func (x Maker) MemberLabel(group, key string) rich.Text { return x.dimension(group, nil).label(key) }

// label names a member.
func (d *dimension) label(key string) rich.Text {
	switch label := d.x.Labels.Get("members", d.name, key); {
	case !label.IsZero():
		return label
	case d.group == nil:
		return d.x.Say("table." + key)
	case d.kind() == metrics.Periods:
		return d.x.period(d.group.Step, key)
	case d.bins != nil:
		return d.x.Isolate(d.binRange(key))
	case d.shapeNames[key] != "" && !fold.Equal(d.shapeNames[key], key):
		return d.x.Literal(d.shapeNames[key] + d.x.Bracket(" (") + key + d.x.Bracket(")"))
	}
	return d.x.Literal(key)
}

// explained names a member where its group's title is not beside it. "Yes" or
// "1–100" would mean nothing alone.
func (d *dimension) explained(key string) rich.Text {
	if d.group == nil || d.bins != nil {
		return d.x.Pair(d.title, d.label(key))
	}
	return d.label(key)
}

// binRange writes a bin as "0", "1–100" or "101+". Between whole numbers the
// last one in the bin is named; otherwise the bound that it stays under.
func (d *dimension) binRange(from string) string {
	low := d.x.Decimal(from, false)
	next, bounded := d.bins[from]
	if !bounded {
		return low + "+"
	}
	last, whole := new(big.Int).SetString(next, 10)
	if !whole || !d.group.Whole {
		return low + "–<" + d.x.Decimal(next, false)
	}
	last.Sub(last, big.NewInt(1))
	if last.String() == from {
		return low
	}
	return low + "–" + d.x.Decimal(last.String(), false)
}

func (d *dimension) attributes() []string {
	if d.group == nil {
		return nil
	}
	return d.group.Attributes
}

// attribute returns a member's attribute in words, and the address that it links to.
func (d *dimension) attribute(key, attribute string) (text rich.Text, href string) {
	member := d.members[fold.Key(key)]
	attribute, _ = metrics.Lookup(member.Attributes, attribute)
	value := member.Attributes[attribute]
	text = d.x.Labels.Get("members", attribute, value)
	if text.IsZero() {
		text = d.x.Literal(value)
	}
	linked, _ := metrics.Lookup(member.Links, attribute)
	return text, member.Links[linked]
}
