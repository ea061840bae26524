package crawl

import (
	"bufio"
	"context"
	"io"
	"net/url"
	"os"
	"runtime"

	"github.com/nlnwa/gowarc/v3"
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
			judge, buffer := judge{tokens: s.tokens}, bufio.NewReaderSize(nil, 16<<10)
			for record := range records {
				if err == nil {
					err = s.addRecord(record, record.order, &judge, buffer)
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

func (s *Survey) addRecord(record gowarc.WarcRecord, order int, judge *judge, buffer *bufio.Reader) error {
	header := record.WarcHeader()
	if header.Get(gowarc.WarcTargetURI) == wgetLog {
		block, err := record.Block().RawBytes()
		if err != nil {
			return err
		}
		buffer.Reset(block)
		return s.addLogged(buffer, order, judge)
	}
	target, at, ok := locate(new(url.URL), header.Get(gowarc.WarcTargetURI))
	if !ok {
		return nil
	}
	c := capture{state: unreachable, note: "the archive refers to an earlier copy"}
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
		c = judge.judgeResponse(buffer, target, delivery{
			capped: header.Get(gowarc.WarcTruncated) == "length",
			broken: header.Has(gowarc.WarcTruncated) || header.Has(gowarc.WarcSegmentNumber),
		})
	case gowarc.Revisit:
	default:
		return nil
	}
	c.date, _ = record.Date() // a date that does not parse stays unknown
	s.index.add(at, c, order)
	return nil
}
