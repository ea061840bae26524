package source

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, text := range []string{"é\nb\n", "\ufeffé\r\nb\r\n", "é\rb\r", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00", "\xfe\xff\x00\xe9\x00\n\x00b\x00\n"} {
		if got, err := Decode("f", []byte(text)); string(got) != "é\nb\n" {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"a\r\n\xe9\n": "f:2: the text is not valid UTF-8", "\ufeffa\n\xe9\n": "f:2: the text is not valid UTF-8",
		"a\x00b\x00": "f:1: the text holds the control character U+0000",
	} {
		if _, err := Decode("f", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestIsLocal(t *testing.T) {
	for name, want := range map[string]bool{
		"a.csv": true, "raw/数据 1.csv": true, "..a": true,
		"": false, ".": false, "../a": false, "a/../../b": false, "/a": false, `..\a`: false, "C:a": false, "a\nb": false,
	} {
		if IsLocal(name) != want {
			t.Errorf("IsLocal(%q) is not %v", name, want)
		}
	}
}

func TestTheMarkOfALostCharacterIsNamedAsSuch(t *testing.T) {
	for stored, want := range map[string]string{
		"a\nM\ufffdxico": "f:2: the line holds U+FFFD", "\xff\xfe\xfd\xff": "f:1: the line holds U+FFFD", "a\nM\xe9xico": "f:2: the text is not valid UTF-8",
	} {
		if _, err := Decode("f", []byte(stored)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", stored, err, want)
		}
	}
}
