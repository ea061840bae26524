package crawl

import (
	"bufio"
	"io"
	"net/url"
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

// wget writes no record for a response of status 204 or 416. Only its log, which ends
// the archive, tells them from a site that never answered.

const wgetLog = wgetTrailer + "wget.log"

// These match the parts of the log that are the same in every language.
var (
	loggedRequest = pattern.Lazy(`^--[0-9-]+ [0-9:]+-- .*?(https?://\S+)$`)
	loggedStatus  = pattern.Lazy(`(?:\.\.\.|…|^  HTTP/\S+) ?(204|416)(?: |$)`)
)

// addLogged adds the responses that only the log records.
func (s *Survey) addLogged(log *bufio.Reader, order int, judge *judge) error {
	var requested string
	for {
		line, _, err := log.ReadLine()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		if request := loggedRequest().FindSubmatch(line); request != nil {
			requested = string(request[1])
		} else if status := loggedStatus().FindSubmatch(line); status != nil {
			if target, at, ok := locate(new(url.URL), requested); ok {
				response := bufio.NewReader(strings.NewReader("HTTP/1.1 " + string(status[1]) + "\r\n\r\n"))
				s.index.add(at, judge.judgeResponse(response, target, delivery{}), order)
			}
		}
	}
}
