package crawl

import (
	"bufio"
	"context"
	"io"
	"net/url"
	"os"
	"runtime"
	"strings"

	"github.com/nlnwa/gowarc/v3"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"golang.org/x/sync/errgroup"
)

// readArchive reads records in order and judges them on the other cores.
func (s *Survey) readArchive(ctx context.Context, in input, meter *source.Meter) error {
	file, err := os.Open(in.path)
	if err != nil {
		return source.Unreadable(in.name, err)
	}
	defer file.Close()
	archive, err := newWARCReader(meter.Watch(file))
	if err != nil {
		return err
	}
	type numbered struct {
		gowarc.WarcRecord
		order int
	}
	records := make(chan numbered, 16)
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), 4) {
		group.Go(func() (err error) {
			buffer := bufio.NewReaderSize(nil, maxLine)
			for record := range records {
				if err == nil {
					err = s.addRecord(record, record.order, buffer)
				}
				record.Close()
			}
			return err
		})
	}
	group.Go(func() error {
		defer close(records)
		for ctx.Err() == nil {
			record, err := archive.next()
			if err == io.EOF {
				return nil
			} else if err != nil {
				return err
			}
			s.read++
			records <- numbered{record, s.read}
		}
		return ctx.Err()
	})
	return group.Wait()
}

// addRecord adds a request or response to the index. Order is the record's place in the input.
// Each goroutine reuses its own buffer, since a new one for every record slows a survey.
func (s *Survey) addRecord(record gowarc.WarcRecord, order int, buffer *bufio.Reader) error {
	header := record.WarcHeader()
	uri := header.Get(gowarc.WarcTargetURI)
	if uri == wgetLog {
		return s.addLogged(record, order)
	}
	target, at, ok := locate(new(url.URL), uri)
	if !ok {
		return nil
	}
	var c capture
	switch record.Type() {
	case gowarc.Request:
		s.index.addRequest(at, order)
		return nil
	case gowarc.Response:
		block, err := record.Block().RawBytes()
		if err != nil {
			return err
		}
		buffer.Reset(block)
		c = s.judgeResponse(buffer, target, delivery{
			capped: header.Get(gowarc.WarcTruncated) == "length",
			broken: header.Has(gowarc.WarcTruncated) || header.Has(gowarc.WarcSegmentNumber),
		})
	case gowarc.Revisit:
		c = capture{state: unreachable, note: "the archive refers to an earlier copy"}
	default:
		return nil
	}
	c.date, _ = record.Date() // a date that does not parse stays unknown
	s.index.add(at, c, order)
	return nil
}

// wgetLog is the record that ends wget's archive. wget writes no record for a response of status 204 or 416, so only
// its log tells such a site from one that never answered.
const wgetLog = wgetTrailer + "wget.log"

// These match the parts of the log that are the same in every language.
var (
	loggedRequest = pattern.Lazy(`^--[0-9-]+ [0-9:]+-- .*?(https?://\S+)$`)
	loggedStatus  = pattern.Lazy(`(?:\.\.\.|…|^  HTTP/\S+) ?(204|416)(?: |$)`)
)

// addLogged adds the responses that only the log records.
func (s *Survey) addLogged(record gowarc.WarcRecord, order int) error {
	block, err := record.Block().RawBytes()
	if err != nil {
		return err
	}
	log := bufio.NewReaderSize(block, maxLine)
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
				s.index.add(at, s.judgeResponse(response, target, delivery{}), order)
			}
		}
	}
}
