package metrics

// Format is the version of metrics.json that this program writes, and the newest that it reads.
const Format = 3

// HasOldRules reports whether the metrics were computed by the rules of formats 1 and 2, which
// docs/report.md lists. They may be nil. Those rules serve only to compute such a release again.
func (m *Metrics) HasOldRules() bool { return m != nil && m.Format < 3 }
