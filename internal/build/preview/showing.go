package preview

import (
	"bytes"
	"reflect"
)

// A showing is what the server answers with, until the next takes its place.
type showing struct {
	build *build // nil before the first, and once the server has ended
	early earlyPage
	ended chan struct{}
}

// An earlyPage is a chapter that was made ahead of a build, and stands in for that build's page.
type earlyPage struct {
	id, name string
	html     []byte
}

// idOf returns what a page knows its own version by. It reloads when that changes.
func (s showing) idOf(name string) string {
	if name != "" && name == s.early.name {
		return s.early.id
	}
	return s.build.id
}

// earlyIfSame returns the early page if a new build would show the same, so that the browser need not reload again.
func (s showing) earlyIfSame(b *build) earlyPage {
	if s.early.html == nil || !bytes.Equal(b.files[s.early.name].Data, s.early.html) ||
		b.problems.String() != s.build.problems.String() || !reflect.DeepEqual(b.lines, s.build.lines) {
		return earlyPage{}
	}
	return s.early
}

// publish starts a new showing.
func (s *server) publish(b *build, early earlyPage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.current; old.build != nil {
		close(old.ended)
		if old.build != b {
			old.build.retire()
		}
	}
	s.current = showing{b, early, make(chan struct{})}
}

// snapshot returns the current showing, whose files are not to be read.
func (s *server) snapshot() showing {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current
}

// acquire returns the current showing. If it has a build, that stays readable until the caller calls readers.Done.
func (s *server) acquire() showing {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current.build != nil {
		s.current.build.readers.Add(1)
	}
	return s.current
}
