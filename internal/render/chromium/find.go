package chromium

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// Find returns the browser that the user named or, for "", the first that is on the path or in its usual place.
func Find(named string) (Browser, error) {
	if named == "" {
		return findOn(runtime.GOOS)
	}
	path, err := exec.LookPath(named)
	if err != nil {
		return "", fmt.Errorf("the browser cannot be run (%v); correct --browser", err)
	}
	return Browser(path), nil
}

func findOn(system string) (Browser, error) {
	const onPath = "chromium chromium-browser google-chrome google-chrome-stable chrome chrome-headless-shell " +
		"microsoft-edge msedge"
	for _, name := range append(strings.Fields(onPath), usualPlaces(system)...) {
		if path, err := exec.LookPath(name); err == nil {
			return Browser(path), nil
		}
	}
	return "", errors.New(
		"extras need Chromium, Chrome or Edge, and none is on the path or in its usual place; install one, name it with --browser, or remove extras")
}

// usualPlaces lists where the installers of macOS and Windows put a browser, for all users or for one. Neither adds it
// to the path.
func usualPlaces(system string) (places []string) {
	var folders, programs []string
	switch system {
	case "darwin":
		folders = []string{"/", os.Getenv("HOME")}
		for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			programs = append(programs, "Applications/"+name+".app/Contents/MacOS/"+name)
		}
	case "windows":
		folders = []string{os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)"), os.Getenv("LocalAppData")}
		programs = []string{
			"Chromium/Application/chrome.exe", "Google/Chrome/Application/chrome.exe",
			"Microsoft/Edge/Application/msedge.exe",
		}
	}
	for _, program := range programs {
		for _, folder := range folders {
			if folder != "" { // the place would lie in the current folder, which may be a stranger's site
				places = append(places, filepath.Join(folder, program))
			}
		}
	}
	return places
}
