package engine

// Limits on the size of a report.
const (
	maxExpansion = 2 << 20 // bytes of when and only, times the rows of their side table
	maxMembers   = 10000   // of a group
	maxCells     = 50000   // of a figure
)

// maxWeight keeps every count exact in programs that read JSON numbers as floats.
const maxWeight = 1 << 53

// maxMemberBits bounds the members that have a condition each, times the
// dataset's rows, at 1 GiB: each keeps a set of rows.
const maxMemberBits = 8 << 30

// maxJoinedRows bounds a side table that is joined.
const maxJoinedRows = 1_000_000

// maxBrowsed is the most rows that one page can hold and a phone still show.
const maxBrowsed = 20_000
