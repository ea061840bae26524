package charts

import (
	"cmp"
	"slices"
)

// This file lays out the kinds that join their values along the level axis.

// coursePlaces says where the categories lie along the level axis.
type coursePlaces struct {
	order    []int     // the categories from left to right
	position []float64 // of each category, from 0 to 1
}

func (c Chart) placeCategories() coursePlaces {
	n := len(c.Categories)
	p := coursePlaces{order: make([]int, n), position: make([]float64, n)}
	for i, category := range c.Categories {
		p.order[i], p.position[i] = i, float64(i)
		if c.Numeric {
			p.position[i] = category.Position
		}
	}
	slices.SortFunc(p.order, func(a, b int) int { return cmp.Or(cmp.Compare(p.position[a], p.position[b]), a-b) })
	first, last := p.position[p.order[0]], p.position[p.order[n-1]]
	for i, x := range p.position {
		p.position[i] = 0.5
		if last > first {
			p.position[i] = (x - first) / (last - first)
		}
	}
	return p
}

// A course is an upright plot with the categories along its bottom.
type course struct {
	upright
	coursePlaces
	names  []block // of the categories; nil if a ruler names the axis instead
	bounds block   // as large as the largest name
}

// planCourse wraps each category's name to its share of the axis. If that share is too narrow, a ruler replaces the
// names. Without a ruler the names are wrapped wider, and nameCategories leaves some out.
func (d *drawing) planCourse(u upright, p coursePlaces) course {
	c, plotWidth := course{upright: u, coursePlaces: p}, u.right-u.left
	share := plotWidth / len(c.order)
	if d.Rulers != nil && share < 2*textSize {
		return c
	}
	c.names, c.bounds = d.categoryLabels(d.Categories, max(share-8, 2*textSize))
	crowded := c.smallestGap()*float64(plotWidth-c.bounds.width) < float64(c.bounds.width+8)
	if d.Rulers != nil && (c.bounds.height > d.leading || crowded) {
		c.names, c.bounds = nil, block{}
	} else if c.bounds.split || c.bounds.height > mostHeadLines*d.leading || share < 4*textSize {
		c.names, c.bounds = d.categoryLabels(d.Categories, min(plotWidth/2-8, 150))
	}
	return c
}

// smallestGap returns the least distance between two categories.
func (p coursePlaces) smallestGap() float64 {
	least := 1.0
	for n := 1; n < len(p.order); n++ {
		least = min(least, p.position[p.order[n]]-p.position[p.order[n-1]])
	}
	return least
}

// drawCourse draws the axes. The first and last points stand in from the edges by at least room pixels, and far enough
// for their names to be centred under them.
func (d *drawing) drawCourse(c course, headroom, room int) frame {
	plotWidth := c.right - c.left
	before := min(max((c.bounds.width+1)/2, room), plotWidth/4)
	after := max(0, before-(d.width-c.right))
	inner := float64(plotWidth - before - after)
	f := d.drawUpright(c.upright, headroom, scale{low: -float64(before) / inner, high: 1 + float64(after)/inner})
	d.levelZeroLine(f)
	if c.names == nil {
		d.writeRuler(f, f.x(0), f.x(1))
	} else {
		d.nameCategories(f, c.coursePlaces, c.names, c.bounds)
	}
	d.titleCategories(f)
	return f
}
