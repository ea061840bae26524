package picture

import (
	"bytes"
	"encoding/binary"
)

// The markers of JPEG's segments.
const (
	startOfScan = 0xda
	endOfImage  = 0xd9
	firstApp    = 0xe0
	lastApp     = 0xef
	comment     = 0xfe
)

func stripJPEG(data []byte) ([]byte, error) {
	kept := bytes.Clone(data[:2])
	for rest := data[2:]; len(rest) >= 2 && rest[0] == 0xff; {
		marker := rest[1]
		if marker == endOfImage { // phones put further pictures and videos after it
			return append(kept, rest[:2]...), nil
		}
		if marker == 0xff { // padding
			rest = rest[1:]
			continue
		}
		if len(rest) < 4 {
			break
		}
		size := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if size < 4 || size > len(rest) {
			break
		}
		if marker == startOfScan {
			size += scanLength(rest[size:])
		}
		if marker == comment || firstApp <= marker && marker <= lastApp {
			kept = append(kept, forDrawing(marker, rest[4:size])...)
		} else {
			kept = append(kept, rest[:size]...)
		}
		rest = rest[size:]
	}
	return nil, errDamaged
}

// scanLength measures the coded pixels at the start of data, which end at the first marker that is no restart.
func scanLength(data []byte) int {
	for at := 0; at+1 < len(data); at++ {
		if next := data[at+1]; data[at] == 0xff && next != 0 && (next < 0xd0 || next > 0xd7) {
			return at
		}
	}
	return len(data)
}

// forDrawing cuts an application's segment down to what it says of colours, density and orientation. The result is a
// whole segment, or nil if nothing is left.
func forDrawing(marker byte, content []byte) []byte {
	const jfifHead = 12 // bytes, before the size of its thumbnail
	has := func(prefix string) bool { return bytes.HasPrefix(content, []byte(prefix)) }
	switch {
	case marker == firstApp && has("JFIF\x00") && len(content) >= jfifHead:
		content = append(bytes.Clone(content[:jfifHead]), 0, 0)
	case marker == firstApp+1 && has(exifHead) && orientation(content[len(exifHead):]) > 1:
		content = exifOf(orientation(content[len(exifHead):]))
	case marker == firstApp+2 && has("ICC_PROFILE\x00"), marker == firstApp+14 && has("Adobe"):
	default:
		return nil
	}
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
}

const (
	exifHead       = "Exif\x00\x00"
	orientationTag = 0x0112
)

// orientation reads from Exif how the picture is to be turned, or returns 0.
func orientation(tiff []byte) uint16 {
	if len(tiff) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	count, entries := order.Uint16(directory), directory[2:]
	for ; count > 0 && len(entries) >= 12; count, entries = count-1, entries[12:] {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
	}
	return 0
}

// exifOf writes Exif that holds nothing but an orientation.
func exifOf(orientation uint16) []byte {
	const oneEntry = exifHead + "MM\x00*\x00\x00\x00\x08" + "\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01"
	return append(binary.BigEndian.AppendUint16([]byte(oneEntry), orientation), 0, 0, 0, 0, 0, 0)
}
