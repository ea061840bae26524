// Package templates holds Imprint's built-in theme.
package templates

import "embed"

// FS holds the theme's templates, style sheets and scripts.
//
//go:embed *.html *.css *.js
var FS embed.FS
