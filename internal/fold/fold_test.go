package fold

import "testing"

func TestEqualAndLoose(t *testing.T) {
	for _, c := range []struct {
		a, b         string
		equal, alike bool
	}{
		{"Blocked", " blocked\u00a0\u3000\r\n", true, true},
		{"Zu\u0308rich", "ZÜRICH", true, true},
		{"Straße", "STRASSE", true, true},
		{"ΟΔΟΣ", "οδος", true, true},
		{"\u212a", "k", true, true}, // the kelvin sign
		{"ᏣᎳᎩ", "ꮳꮃꭹ", true, true},
		{"ｙｅｓ", "yes", false, true},
		{"> 60", ">60", false, true},
		{"yes.", "“Yes”", false, true},
		{"\u200fنعم", "نعم", false, true},
		{"é", "e", false, false},
		{"1.5", "15", false, false},
	} {
		if Equal(c.a, c.b) != c.equal || (Loose(c.a) == Loose(c.b)) != c.alike {
			t.Errorf("%q and %q: keys %q and %q, loosely %q and %q", c.a, c.b, Key(c.a), Key(c.b), Loose(c.a), Loose(c.b))
		}
	}
}
