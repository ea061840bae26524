package picture

import "bytes"

// The bytes that start GIF's blocks, and the two extensions that say what to draw.
const (
	gifExtension = 0x21
	gifImage     = 0x2c
	gifEnd       = 0x3b

	gifControl = "\xf9"
	gifLooping = "\xff\x0bNETSCAPE2.0"
)

func stripGIF(data []byte) ([]byte, error) {
	const head, imageHead = 13, 10
	if len(data) < head {
		return nil, errDamaged
	}
	at := head + paletteSize(data[10])
	kept := bytes.Clone(data[:min(at, len(data))])
	for at < len(data) {
		block, start := data[at:], at
		switch {
		case block[0] == gifEnd:
			return append(kept, gifEnd), nil
		case block[0] == gifImage && len(block) >= imageHead:
			at += imageHead + paletteSize(block[imageHead-1]) + 1
		case block[0] == gifExtension:
			at += 2
		default:
			return nil, errDamaged
		}
		for at < len(data) && data[at] != 0 { // its parts, each after its length
			at += 1 + int(data[at])
		}
		at = min(at+1, len(data))
		has := func(label string) bool { return bytes.HasPrefix(block[1:], []byte(label)) }
		if block[0] == gifImage || has(gifControl) || has(gifLooping) {
			kept = append(kept, data[start:at]...)
		}
	}
	return nil, errDamaged
}

// paletteSize is the length of the table of colours that some flags announce.
func paletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}
