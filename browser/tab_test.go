//go:build browser

package browser

import (
	"os"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

const (
	phone   = 375
	desktop = 1280

	// patience ends a wait that would never end. It measures nothing.
	patience = time.Minute
)

// A tab is a page of the browser whose failures end a test.
type tab struct {
	*rod.Page
	t *testing.T
}

func newTab(t *testing.T, width int) tab {
	t.Helper()
	page, err := chromium.Page(proto.TargetCreateTarget{NewWindow: true})
	must(t, err)
	t.Cleanup(func() { must(t, page.Close()) })
	b := tab{page, t}
	b.send(proto.EmulationSetFocusEmulationEnabled{Enabled: true})
	b.resize(width)
	b.scheme("light")
	return b
}

func (b tab) send(request interface{ Call(proto.Client) error }) {
	b.t.Helper()
	must(b.t, request.Call(b.Page))
}

// resize sets the width. Scroll bars take none of it, as on a phone.
func (b tab) resize(width int) {
	b.send(proto.EmulationSetScrollbarsHidden{Hidden: true})
	b.send(proto.EmulationSetDeviceMetricsOverride{Width: width, Height: 800, DeviceScaleFactor: 1})
}

func (b tab) scheme(name string) {
	b.send(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: name}}})
}

func (b tab) withoutScripts() tab {
	b.send(proto.EmulationSetScriptExecutionDisabled{Value: true})
	return b
}

// open loads a page.
func (b tab) open(url string) tab {
	b.t.Helper()
	must(b.t, b.Timeout(patience).Navigate(url))
	b.await(`() => document.readyState == "complete"`)
	return b
}

// await waits until a function returns true, on this page or one that replaces it.
func (b tab) await(function string, args ...any) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		result, err := b.Timeout(patience).Eval(function, args...)
		if err == nil && result.Value.Bool() {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s with %q never held (last error: %v)", function, args, err)
		}
	}
}

// eval calls a JavaScript function. The page's policy does not apply to it.
func eval[T any](b tab, function string, args ...any) (value T) {
	b.t.Helper()
	result, err := b.Timeout(patience).Eval(function, args...)
	must(b.t, err)
	must(b.t, result.Value.Unmarshal(&value))
	return value
}

// do calls a JavaScript function for its effect.
func (b tab) do(function string, args ...any) tab {
	b.t.Helper()
	_, err := b.Timeout(patience).Eval(function, args...)
	must(b.t, err)
	return b
}

// probe calls the function in a file of probes/.
func probe[T any](b tab, name string, args ...any) T {
	b.t.Helper()
	function, err := os.ReadFile("probes/" + name + ".js")
	must(b.t, err)
	return eval[T](b, "(\n"+string(function)+"\n)", args...)
}

// restyle adds a style sheet, in a way that the page's policy allows.
func (b tab) restyle(css string) tab {
	b.t.Helper()
	return b.do(`css => { const sheet = new CSSStyleSheet(); sheet.replaceSync(css); document.adoptedStyleSheets.push(sheet) }`, css)
}

// click presses the mouse on the first element that matches.
func (b tab) click(selector string) {
	b.t.Helper()
	at := eval[proto.Point](b, `selector => {
		const element = document.querySelector(selector);
		element.scrollIntoView({ block: "center", behavior: "instant" });
		const box = element.getClientRects()[0];
		return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
	}`, selector)
	must(b.t, b.Mouse.MoveTo(at))
	must(b.t, b.Mouse.Click(proto.InputMouseButtonLeft, 1))
}
