package picture

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
)

// This file holds the formats that are lists of named chunks: PNG and WebP.

const pngSignature = "\x89PNG\r\n\x1a\n"

// The chunks that say what to draw.
var (
	pngChunks = strings.Fields(
		"IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP mDCV cLLI sBIT bKGD pHYs acTL fcTL fdAT",
	)
	webpChunks = []string{"VP8 ", "VP8L", "VP8X", "ALPH", "ANIM", "ANMF", "ICCP"}
)

func stripPNG(data []byte) ([]byte, error) {
	kept := []byte(pngSignature)
	for rest := data[len(kept):]; len(rest) >= 12; {
		size, name := 12+int64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
		if size > int64(len(rest)) {
			break
		}
		if slices.Contains(pngChunks, name) {
			kept = append(kept, rest[:size]...)
		}
		if name == "IEND" {
			return kept, nil
		}
		rest = rest[size:]
	}
	return nil, errDamaged
}

func stripWebP(data []byte) ([]byte, error) {
	const announcesMetadata = 0b1100 // among the flags of VP8X
	end := 8 + int64(binary.LittleEndian.Uint32(data[4:]))
	if end < 12 || end > int64(len(data)) {
		return nil, errDamaged
	}
	kept := bytes.Clone(data[:12])
	for rest := data[12:end]; len(rest) >= 8; {
		size, name := 8+int64(binary.LittleEndian.Uint32(rest[4:])), string(rest[:4])
		if size > int64(len(rest)) {
			return nil, errDamaged
		}
		chunk := rest[:min(size+size%2, int64(len(rest)))]
		if slices.Contains(webpChunks, name) {
			kept = append(kept, chunk...)
		}
		if name == "VP8X" && size > 8 {
			kept[len(kept)-len(chunk)+8] &^= announcesMetadata
		}
		rest = rest[len(chunk):]
	}
	binary.LittleEndian.PutUint32(kept[4:], uint32(len(kept)-8))
	return kept, nil
}
