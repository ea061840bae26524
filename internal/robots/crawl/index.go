package crawl

import (
	"cmp"
	"slices"
	"sync"
)

// maxRedirects is the number that RFC 9309 tells a crawler to follow.
const maxRedirects = 5

// An index holds the best capture of each address. What it holds does not
// depend on the order in which goroutines add to it.
type index struct {
	mutex   sync.Mutex
	entries map[address]*entry
	ledTo   map[address]int // how many redirects lead to each address
}

type entry struct {
	capture
	responses int // 0 if the address was only asked for
	first     int // the place in the input of its first record
	order     int // the place in the input of the capture's record
}

func newIndex() *index { return &index{entries: map[address]*entry{}, ledTo: map[address]int{}} }

// addRequest notes that an address was asked for, so that a domain that never
// answered still gets a row.
func (x *index) addRequest(at address, order int) {
	if at.path == robotsPath {
		x.mutex.Lock()
		defer x.mutex.Unlock()
		x.entry(at, order)
	}
}

// add keeps c if it is the address's best capture: an answer beats a failure,
// and otherwise the newer wins.
func (x *index) add(at address, c capture, order int) {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if c.next != nil {
		x.ledTo[*c.next]++
	}
	e := x.entry(at, order)
	e.responses++
	if e.responses == 1 || cmp.Or(prefer(!c.failed(), !e.failed()), c.date.Compare(e.date), order-e.order) > 0 {
		e.capture, e.order = c, order
	}
}

func (x *index) entry(at address, order int) *entry {
	e := x.entries[at]
	if e == nil {
		e = &entry{capture: noResponse(), first: order}
		x.entries[at] = e
	}
	e.first = min(e.first, order)
	return e
}

func noResponse() capture { return capture{state: unreachable, note: "no response is archived"} }

// prefer compares two booleans as cmp.Compare would, with true as the greater.
func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// A chain is the way from a first request to its outcome.
type chain struct {
	capture           // the last response
	hops    []address // where redirects led, as far as they were followed
}

func (x *index) follow(start address) chain {
	c := chain{capture: x.entries[start].capture}
	for c.next != nil {
		if len(c.hops) == maxRedirects {
			c.state, c.note = redirectLimit, ""
			break
		}
		c.hops = append(c.hops, *c.next)
		e := x.entries[*c.next]
		if e == nil || e.responses == 0 {
			break
		}
		c.capture = e.capture
	}
	return c
}

// sought reports whether an address was asked for in its own right: more often
// than redirects led to it.
func (x *index) sought(at address) bool { return max(x.entries[at].responses, 1) > x.ledTo[at] }

// outcome returns the chain for a host's path. If both schemes were tried, an answer beats a failure; then an address
// that was sought beats one that was only redirected to; then https beats http.
func (x *index) outcome(host, path string) chain {
	secure, plain := address{true, host, path}, address{false, host, path}
	switch {
	case x.entries[secure] == nil && x.entries[plain] == nil:
		return chain{capture: noResponse()}
	case x.entries[secure] == nil:
		return x.follow(plain)
	case x.entries[plain] == nil:
		return x.follow(secure)
	}
	a, b := x.follow(secure), x.follow(plain)
	if cmp.Or(prefer(a.answered(), b.answered()), prefer(x.sought(secure), x.sought(plain))) < 0 {
		return b
	}
	return a
}

func (c chain) answered() bool { return c.next == nil && !c.failed() }

// hosts returns the set of hosts whose robots.txt was sought. A host that only redirects led to is left out, or
// example.org and www.example.org would count one file twice.
func (x *index) hosts() map[string]bool {
	var starts []address
	for at := range x.entries {
		if at.path == robotsPath {
			starts = append(starts, at)
		}
	}
	slices.SortFunc(starts, func(a, b address) int {
		return cmp.Or(prefer(x.sought(b), x.sought(a)), x.entries[a].first-x.entries[b].first)
	})
	hosts, reached := map[string]bool{}, map[address]bool{}
	for _, at := range starts {
		// In a loop no address is sought. The first one in the input started it.
		if x.sought(at) || !reached[at] {
			hosts[at.host] = true
			for _, hop := range x.follow(at).hops {
				reached[hop] = true
			}
		}
	}
	return hosts
}
