//go:build unix

package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAgree(t *testing.T) {
	const metrics = `{"figures": {"f": {"cells": [{"key": ["a", "b"], "n": 1, "of": 8, "value": "12.5"}, {"key": ["c"], "value": null}]}}}`
	if err := agree(metrics, numbers{"f.a.b n": "1", "f.a.b of": "8.0", "f.a.b value": "12.50"}); err != nil {
		t.Error(err)
	}
	for _, theirs := range []numbers{{}, {"f.a.b n": "2"}, {"f.a n": "1"}, {"f.c value": ""}} {
		if agree(metrics, theirs) == nil {
			t.Errorf("%v passes as equal", theirs)
		}
	}
}

func TestSummarise(t *testing.T) {
	got := summarise([]sample{{wall: 9 * time.Second, peak: 1 << 20}, {wall: time.Second, peak: 5 << 20}, {wall: 2 * time.Second}, {wall: 3 * time.Second}})
	if got.String() != "2.50 s, 5 MiB" {
		t.Errorf("got %s", got)
	}
}

func TestNothingStartsAfterAFailure(t *testing.T) {
	b, first := &bench{runs: 1}, errors.New("first")
	b.ctx, b.fail = context.WithCancelCause(t.Context())
	b.check(nil, first, errors.New("second"))
	touch := job{args: []string{"touch", filepath.Join(t.TempDir(), "started")}}
	b.alternate(touch, touch)
	if _, err := os.Stat(touch.args[1]); err == nil || context.Cause(b.ctx) != first {
		t.Errorf("the job's file: %v; the failure: %v", err, context.Cause(b.ctx))
	}
}
