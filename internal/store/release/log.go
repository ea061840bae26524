package release

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
)

// An entry is one line of a LOG:
//
//	release v1.0 HASH CHECK
//	language v1.0 fr HASH CHECK
//	withdraw v1.0 "reason" DAY CHECK
//	remove v1.0 "reason" DAY CHECK
//
// HASH is a manifest's SHA-256. DAY is as 2026-11-09, and may be lacking. CHECK
// starts the SHA-256 of the log up to itself, so an edited or lost line shows,
// and two branches cannot be merged by keeping the lines of both.
type entry struct {
	action                 string
	version                metrics.Version
	language, hash, reason string
	day                    string
}

// The actions, as the log spells them.
const (
	actionRelease  = "release"
	actionLanguage = "language"
	actionWithdraw = "withdraw"
	actionRemove   = "remove"
)

func (e entry) String() string {
	words := []string{e.action, e.version.Folder()}
	switch e.action {
	case actionRelease:
		words = append(words, e.hash)
	case actionLanguage:
		words = append(words, e.language, e.hash)
	default:
		words = append(words, strconv.Quote(e.reason), e.day)
	}
	return strings.Join(words, " ")
}

// A log is the text of a LOG.
type log string

const checkLength = 16

// with returns the log with one more line.
func (l log) with(body string) log {
	before := sha256.New()
	io.WriteString(before, string(l))
	return l + log(nextLine(before, body))
}

// nextLine adds a line to the hash of a log, and returns the line with its check.
func nextLine(before hash.Hash, body string) string {
	io.WriteString(before, body+" ")
	check := hex.EncodeToString(before.Sum(nil))[:checkLength] + "\n"
	io.WriteString(before, check)
	return body + " " + check
}

var (
	sealingLine     = pattern.Lazy(`^(release|language) v(\S+)(?: ([A-Za-z0-9-]+))? ([0-9a-f]{64})$`)
	withdrawingLine = pattern.Lazy(`^(withdraw|remove) v(\S+) (".*")(?: (\d{4}-\d\d-\d\d))?$`)
)

func (l log) entries(name string) ([]entry, error) {
	if strings.Contains(string(l), "\r\n") {
		return nil, diag.At(diag.Pos{File: name}, "%s", onlyLineEnds)
	}
	var entries []entry
	before := sha256.New()
	for line := range strings.Lines(string(l)) {
		pos := diag.Pos{File: name, Line: len(entries) + 1}
		body := line[:max(0, len(line)-checkLength-2)]
		if line != nextLine(before, body) {
			return nil, diag.At(pos, "this line was edited, or one before it was lost; %s. After a merge, keep one branch's releases and freeze the other's again", restore)
		}
		e, err := parseEntry(body)
		if err != nil {
			return nil, diag.At(pos, "%v; install a newer Imprint", err)
		}
		entries = append(entries, e)
	}
	return entries, nil
}

// parseEntry reads a line without its check.
func parseEntry(body string) (e entry, err error) {
	var version string
	if match := sealingLine().FindStringSubmatch(body); match != nil && (match[1] == actionLanguage) == (match[3] != "") {
		e.action, version, e.language, e.hash = match[1], match[2], match[3], match[4]
	} else if match := withdrawingLine().FindStringSubmatch(body); match != nil {
		e.action, version, e.day = match[1], match[2], match[4]
		e.reason, err = strconv.Unquote(match[3])
	}
	if e.action == "" || err != nil {
		return e, fmt.Errorf("this Imprint does not know the entry %s", diag.Quote(body))
	}
	e.version, err = metrics.ParseVersion(version)
	return e, err
}

// adds lists the files and folders that an entry brings to a report's folder.
func (e entry) adds() []string {
	switch folder := e.version.Folder(); e.action {
	case actionRelease:
		return []string{folder}
	case actionLanguage:
		return []string{folder + "/" + e.language, folder + "/" + sourcesPrefix + e.language, folder + "/" + manifestName(e.language)}
	default:
		return []string{folder + markSuffix}
	}
}
