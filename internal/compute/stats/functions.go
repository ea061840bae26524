package stats

import (
	"math/big"
	"sync"

	"github.com/imprint/imprint/internal/base/decimal"
)

// functionPlaces is the decimals of a function's result. The rest of the 40 take up what cutting off loses.
const functionPlaces = 24

// mostPower keeps e to that power within the size of a number that a report may have.
const mostPower = 2000

// Functions holds sqrt, exp and ln, for expressions. Each gives nil where it has no value, or too large a one.
var Functions = map[string]func(*big.Rat) *big.Rat{
	"sqrt": func(x *big.Rat) *big.Rat {
		if x.Sign() < 0 {
			return nil
		}
		return decimal.Rounded(root(x), functionPlaces)
	},
	"exp": func(x *big.Rat) *big.Rat {
		switch {
		case x.Cmp(whole(mostPower)) > 0:
			return nil
		case x.Cmp(whole(-mostPower)) < 0:
			return whole(0)
		case x.Sign() < 0:
			return decimal.Rounded(quo(whole(1), exp(sub(whole(0), x))), functionPlaces)
		}
		return decimal.Rounded(exp(x), functionPlaces)
	},
	"ln": func(x *big.Rat) *big.Rat {
		if x.Sign() <= 0 {
			return nil
		}
		// x is m × 2ᵏ, with m between ½ and 2.
		k, above, below := x.Num().BitLen()-x.Denom().BitLen(), new(big.Int), new(big.Int)
		m := new(big.Rat).SetFrac(above.Lsh(x.Num(), uint(max(-k, 0))), below.Lsh(x.Denom(), uint(max(k, 0))))
		return decimal.Rounded(add(nearLogarithm(m), mul(whole(int64(k)), lnTwo())), functionPlaces)
	},
}

var lnTwo = sync.OnceValue(func() *big.Rat { return nearLogarithm(whole(2)) })

// nearLogarithm returns the logarithm of a number near 1, as twice the series of artanh((m − 1)/(m + 1)).
func nearLogarithm(m *big.Rat) *big.Rat {
	y := quo(sub(m, whole(1)), add(m, whole(1)))
	square, sum, power, term := mul(y, y), new(big.Int), new(big.Int).Abs(y.Num()), new(big.Int)
	power.Mul(power, fixedOne).Quo(power, y.Denom())
	for i := int64(1); power.Sign() > 0; i += 2 {
		sum.Add(sum, term.Quo(power, big.NewInt(i)))
		power.Mul(power, square.Num()).Quo(power, square.Denom())
	}
	return mul(whole(2*int64(y.Sign())), new(big.Rat).SetFrac(sum, fixedOne))
}
