package metrics

import (
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
)

// A Quotation names a cell of a release: report:figure.key@1.1.
type Quotation struct {
	Report  string
	Address Address
	Version Version
}

// ParseQuotation reads what String writes.
func ParseQuotation(text string) (Quotation, error) {
	report, rest, _ := strings.Cut(text, ":")
	address, rest, err := CutAddress(rest)
	number, pinned := strings.CutPrefix(rest, "@")
	if err != nil || !pinned || !IsName(report) {
		return Quotation{}, fmt.Errorf(`%s is not a cell of a release; write it like "report:figure.key@1.0"`, diag.Quote(text))
	}
	version, err := ParseVersion(number)
	return Quotation{report, address, version}, err
}

func (q Quotation) String() string { return fmt.Sprintf("%s:%s@%s", q.Report, q.Address, q.Version) }
