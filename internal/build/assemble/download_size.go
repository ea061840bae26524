package assemble

import "github.com/imprint/imprint/internal/base/diag"

// largestDownload is the size in bytes of the largest file that all the usual hosts take.
const largestDownload = 25 << 20

// checkBundleSize names the usual hosts that would refuse a zip file.
func checkBundleSize(size int, pos diag.Pos, problems *diag.List) {
	const remedy = "publish counts with weight, or set publish = \"used\""
	switch mebibytes := float64(size) / (1 << 20); {
	case mebibytes > 100:
		problems.Flag(diag.HugeBundle.Of(), pos,
			"the bundle is %.1f MiB, and GitHub refuses a file above 100 MiB, so the release could not be pushed there without Git LFS; %s",
			mebibytes, remedy)
	case size > largestDownload:
		problems.Flag(diag.LargeBundle.Of(), pos,
			"the bundle is %.1f MiB, and Cloudflare Pages refuses a file above 25 MiB; use another host, or %s",
			mebibytes, remedy)
	}
}
