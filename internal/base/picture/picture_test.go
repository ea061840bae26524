package picture

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/color/palette"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

// A pair is a picture with metadata that says "secret", and the same without it.
type pair struct{ marked, clean string }

func pairs() map[string]pair {
	canvas, random := image.NewPaletted(image.Rect(0, 0, 40, 40), palette.Plan9), rand.New(rand.NewPCG(28, 0))
	for i := range canvas.Pix {
		canvas.Pix[i] = byte(random.Uint32())
	}
	var j, p, g strings.Builder
	jpeg.Encode(&j, canvas, nil)
	png.Encode(&p, canvas)
	gif.EncodeAll(&g, &gif.GIF{Image: []*image.Paletted{canvas, canvas}, Delay: []int{5, 5}})

	segment := func(marker, content string) string {
		return "\xff" + marker + string(binary.BigEndian.AppendUint16(nil, uint16(len(content)+2))) + content
	}
	jpegWith := func(segments string) string { return j.String()[:2] + segments + j.String()[2:] }
	const jfif, turned = "JFIF\x00\x01\x01\x00\x00\x01\x00\x01", "Exif\x00\x00II*\x00\x08\x00\x00\x00\x02\x00" + "\x0f\x01\x02\x00\x07\x00\x00\x00\x26\x00\x00\x00" + "\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00"
	colours := segment("\xe2", "ICC_PROFILE\x00\x01\x01")
	markedPNG := p.String()[:33] + "\x00\x00\x00\x06eXIfsecret...." + p.String()[33:] + "secret"
	webp := func(flags, chunks string) string {
		chunks = "WEBPVP8X\x0a\x00\x00\x00" + flags + "........." + "VP8L\x03\x00\x00\x00abc\x00" + chunks
		return "RIFF" + string(binary.LittleEndian.AppendUint32(nil, uint32(len(chunks)))) + chunks
	}
	holding := func(picture string) string {
		return `<svg><image xlink:href="data:image/png;base64,` + base64.StdEncoding.EncodeToString([]byte(picture)) + `"/></svg>`
	}
	return map[string]pair{
		"JPEG":           {jpegWith(segment("\xe1", "Exif\x00\x00secret")+segment("\xed", "secret")+colours+segment("\xfe", "secret")) + "secret", jpegWith(colours)},
		"JPEG thumbnail": {jpegWith(segment("\xe0", jfif+"\x02\x01secret")), jpegWith(segment("\xe0", jfif+"\x00\x00"))},
		"turned JPEG":    {jpegWith(segment("\xe1", turned+"\x00\x00\x00\x00secret\x00")), jpegWith(segment("\xe1", string(exifOf(6))))},
		"PNG":            {markedPNG, p.String()},
		"GIF":            {strings.TrimSuffix(g.String(), ";") + "!\xfe\x06secret\x00!\xff\x0bXMP DataXMP\x06secret\x00;secret", g.String()},
		"WebP":           {webp("\x1c", "EXIF\x07\x00\x00\x00secret.\x00XMP \x06\x00\x00\x00secret") + "secret", webp("\x10", "")},
		"SVG in SVG":     {holding(holding(markedPNG)), holding(holding(p.String()))},
		"SVG": {
			`<?xml version="1.0"?><!-- secret --><svg sodipodi:docname="secret" content='secret' id="a b:c='d'"><title>secret</title><metadata><a><b/>secret</a></metadata>` +
				`<sodipodi:namedview a="secret"/><?app secret?><text xml:space="preserve">a &amp; b</text></svg>`,
			`<?xml version="1.0"?><svg id="a b:c='d'"><text xml:space="preserve">a &amp; b</text></svg>`,
		},
	}
}

func TestStripLeavesOnlyWhatIsDrawn(t *testing.T) {
	for name, p := range pairs() {
		for _, picture := range []string{p.marked, p.clean} {
			if got, err := Strip([]byte(picture)); string(got) != p.clean || err != nil {
				t.Errorf("%s becomes %.200q, %v", name, got, err)
			}
		}
		if _, _, err := image.Decode(strings.NewReader(p.clean)); err != nil && name != "WebP" && !strings.HasPrefix(name, "SVG") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPictureCutShortLeaksNothing(t *testing.T) {
	for name, p := range pairs() {
		for length := range len(p.marked) {
			if got, _ := Strip([]byte(p.marked[:length])); bytes.Contains(got, []byte("secret")) {
				t.Fatalf("%s, cut at %d, becomes %.200q", name, length, got)
			}
		}
	}
}

// FuzzStrip checks that any bytes are read without a panic, and that a second pass finds nothing more in a bitmap.
func FuzzStrip(f *testing.F) {
	for _, p := range pairs() {
		f.Add([]byte(p.marked))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		once, err := Strip(data)
		if err != nil || bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \t\r\n"), []byte("<")) {
			return
		}
		if twice, err := Strip(once); !bytes.Equal(twice, once) {
			t.Errorf("%q becomes %q, %v", once, twice, err)
		}
	})
}
