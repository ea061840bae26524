// Package locales holds Imprint's built-in interface text.
package locales

import "embed"

// FS holds one TOML file for each built-in language.
//
//go:embed *.toml
var FS embed.FS
