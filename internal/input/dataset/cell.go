package dataset

import (
	"bytes"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file holds what package fold does for texts, for cells that are not yet copied out of a chunk.

// trim is fold.Trim.
func trim(cell []byte) []byte {
	if len(cell) == 0 || int8(cell[0]) > ' ' && int8(cell[len(cell)-1]) > ' ' {
		return cell
	}
	return bytes.Trim(cell, fold.Blank)
}

// isEmpty reports whether a trimmed cell is empty in any spelling.
func isEmpty(cell []byte, missing fold.Set) bool {
	if len(cell) == 0 || len(missing) == 0 {
		return len(cell) == 0
	}
	_, isMissing := missing[string(foldKey(cell))]
	return isMissing
}

// foldKey is fold.Key, without a copy of a cell that is already folded.
func foldKey(cell []byte) []byte {
	for _, c := range cell {
		if c <= ' ' || c >= 0x80 || 'A' <= c && c <= 'Z' {
			return []byte(fold.Key(string(cell)))
		}
	}
	return cell
}
