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
		{"México", "Mexico", false, true},
		{"Don't", "Don’t", false, true},
		{"Dont", "Don´t", false, true},
		{"18-24", "18 – 24", false, true},
		{"18～24", "18-24", false, true},
		{"Acme Inc", "Acme, Inc.", false, true},
		{"U.S.", "US", false, true},
		{"St. Louis", "St Louis", false, true},
		{"Guinea-Bissau", "Guinea Bissau", false, true},
		{"أحمد", "احمد", false, true},
		{"نَعَم", "نعـم", false, true},
		{"ｶﾞｽ", "ガス", false, true},
		{"Iran", "Iraq", false, false},
		{"ガス", "カス", false, false},
		{"мой", "мои", false, false},
		{"कल", "कुल", false, false},
		{"A-", "A", false, false},
		{"C++", "C", false, false},
		{"1-2", "12", false, false},
		{"1, 2", "12", false, false},
		{"-1", "1", false, false},
		{"a-b.com", "ab.com", false, false},
		{"t.co", "tco", false, false},
		{"!", "...", false, false},
		{"1.5", "15", false, false},
	} {
		if Equal(c.a, c.b) != c.equal || (Loose(c.a) == Loose(c.b)) != c.alike {
			t.Errorf("%q and %q: keys %q and %q, loosely %q and %q", c.a, c.b, Key(c.a), Key(c.b), Loose(c.a), Loose(c.b))
		}
	}
}

func TestSpacesPutsATextOnOneLine(t *testing.T) {
	if got := Spaces(" Two\r\n\tlines,\u00a0 wrapped\u3000"); got != "Two lines, wrapped" {
		t.Errorf("got %q", got)
	}
}
