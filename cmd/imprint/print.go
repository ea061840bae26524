package main

import (
	"fmt"

	"github.com/imprint/imprint/internal/metrics"
)

func (a *app) printJSON(value any) error {
	_, err := a.stdout.Write(metrics.JSON(value))
	return err
}

// count writes a number of things.
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}
