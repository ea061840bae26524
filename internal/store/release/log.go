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
// HASH is a manifest's SHA-256. DAY is such as 2026-11-09, and may be missing. CHECK is the start of the SHA-256 of
// all the text before it. So an edited or lost line shows, and so does a merge that keeps the lines of two branches.
type entry struct {
	action                 string
	version                metrics.Version
	language, hash, reason string
	day                    string
	pos                    diag.Pos // of the line, if it was read from a log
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

const checkLength = 16

// nextLine returns a line with its check. The hash is that of the log so far, and the line is added to it.
func nextLine(before hash.Hash, body string) string {
	io.WriteString(before, body+" ")
	check := hex.EncodeToString(before.Sum(nil))[:checkLength] + "\n"
	io.WriteString(before, check)
	return body + " " + check
}

// extendLog returns the text of a log with more entries.
func extendLog(text string, entries []entry) string {
	before := sha256.New()
	io.WriteString(before, text)
	for _, e := range entries {
		text += nextLine(before, e.String())
	}
	return text
}

var (
	sealingLine     = pattern.Lazy(`^(release|language) v(\S+)(?: ([A-Za-z0-9-]+))? ([0-9a-f]{64})$`)
	withdrawingLine = pattern.Lazy(`^(withdraw|remove) v(\S+) (".*")(?: (\d{4}-\d\d-\d\d))?$`)
)

func parseLog(name, text string) (entries []entry, err error) {
	if strings.Contains(text, "\r\n") {
		return nil, errorIn(name, "%s", onlyLineEnds)
	}
	before := sha256.New()
	for line := range strings.Lines(text) {
		pos := diag.Pos{File: name, Line: len(entries) + 1}
		body := line[:max(0, len(line)-checkLength-2)]
		if line != nextLine(before, body) {
			return nil, diag.At(pos,
				"this line was edited, or one before it was lost; %s. After a merge, keep one branch's releases and freeze the other's again",
				restore)
		}
		e, err := parseEntry(body)
		if err != nil {
			return nil, diag.At(pos, "%v; install a newer Imprint", err)
		}
		e.pos = pos
		entries = append(entries, e)
	}
	return entries, nil
}

// parseEntry reads a line without its check.
func parseEntry(body string) (e entry, err error) {
	var version string
	match := sealingLine().FindStringSubmatch(body)
	if match != nil && (match[1] == actionLanguage) == (match[3] != "") {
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
		folder += "/"
		return []string{folder + e.language, folder + sourcesPrefix + e.language, folder + manifestName(e.language)}
	default:
		return []string{folder + markSuffix}
	}
}

// manifestHashes returns the hash of the entry's manifest, by its file name.
func (e entry) manifestHashes() hashes { return hashes{manifestName(e.language): e.hash} }
