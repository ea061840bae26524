package tomlfile

import (
	"math"
	"strconv"
)

// Decimal writes a TOML number as a decimal, or returns "". TOML's floats
// keep 15 digits, so one that needs more may already have been altered.
func Decimal(value any) string {
	switch value := value.(type) {
	case int64:
		return strconv.FormatInt(value, 10)
	case float64:
		short, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
		if short == value && !math.IsInf(value, 0) {
			return strconv.FormatFloat(value+0, 'f', -1, 64) // adding 0 turns -0 into 0
		}
	}
	return ""
}
