package release

import "testing"

// The log may lack the day, and today may be earlier than a release's date.
func TestAWithdrawalIsNeverEarlierThanItsRelease(t *testing.T) {
	for _, day := range []string{"", "2020-01-01"} {
		r := new(Release)
		r.Date = "2026-01-10"
		r.withdraw(entry{action: "withdraw", day: day})
		if got := r.Updated(); got != "2026-01-10T00:00:01Z" {
			t.Errorf("withdrawn on %q, it is updated at %s", day, got)
		}
	}
}
