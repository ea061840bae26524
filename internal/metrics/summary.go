package metrics

// Summary writes a change on one line, for a terminal.
func (c Change) Summary() string {
	subject := c.Status + " " + c.Kind + " " + c.Name + ": "
	switch c.Status {
	case "added":
		return subject + c.New
	case "removed":
		return subject + "was " + c.Old
	}
	return subject + c.Old + " -> " + c.New
}
