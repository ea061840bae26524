package preview

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const guide = "---\ntitle: G\nsummary: S\n---\n\n"

func TestFollowsEveryWayOfSaving(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK)
	for round := range 2 {
		for way, save := range map[string]func(text string){
			"in place": func(text string) { f.write(proseFile, text) },
			"by renaming over": func(text string) {
				f.write("content/research/r/.en.md.tmp", text)
				f.check(os.Rename(f.path("content/research/r/.en.md.tmp"), f.path(proseFile)))
			},
			"by moving away": func(text string) {
				f.check(os.Rename(f.path(proseFile), f.path(proseFile+"~")))
				f.write(proseFile, text)
			},
			"with its folders": func(text string) {
				f.check(os.RemoveAll(f.path("content")))
				f.await(draft, http.StatusInternalServerError)
				f.write(proseFile, text)
			},
		} {
			text := fmt.Sprint("Saved ", way, " in round ", round)
			save(opening + text)
			f.await(draft, http.StatusOK, text)
		}
	}
}

func TestFollowsFoldersThatComeAndMove(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK)
	f.write("content/guides/old/en.md", guide+"First.")
	f.await("/en/guides/old/", http.StatusOK, "First.")
	f.check(os.Rename(f.path("content/guides/old"), f.path("content/guides/new")))
	f.await("/en/guides/old/", http.StatusNotFound)
	f.write("content/guides/new/en.md", guide+"Second.")
	f.await("/en/guides/new/", http.StatusOK, "Second.")
	f.write("templates/footer.html", "Own footer")
	f.await(draft, http.StatusOK, "Own footer")
}

func TestFollowsLinksInsideTheSite(t *testing.T) {
	f := newSite(t)
	f.write("notes/home.md", guide+"First.")
	f.check(os.Mkdir(f.path("content/home"), 0o777))
	f.check(os.Symlink("../../notes/home.md", f.path("content/home/en.md")))
	f.check(os.Symlink("..", f.path("content/home/ring")))
	f.start().await("/en/", http.StatusOK, "First.")
	f.write("notes/home.md", guide+"Second.")
	f.await("/en/", http.StatusOK, "Second.")
}

func TestFiguresAreComputedAgainOnlyWhenTheDataChanges(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK, "25.0%")
	// Data that changes in secret, keeping its size and time, shows whether it is read again.
	data := f.path("data/r/d.csv")
	before, err := os.Stat(data)
	f.check(err)
	f.check(os.Rename(f.path("data"), f.path("aside")))
	f.await(draft, http.StatusNotFound)
	f.write("aside/r/d.csv", "id,a\n1,y\n2,y\n3,n\n4,n\n")
	f.check(os.Chtimes(f.path("aside/r/d.csv"), before.ModTime(), before.ModTime()))
	f.check(os.Rename(f.path("aside"), f.path("data")))
	f.write(proseFile, opening+"Edited.")
	f.await(draft, http.StatusOK, "Edited.", "25.0%")

	f.write("data/r/d.csv", "id,a\n1,y\n2,y\n3,y\n4,n\n")
	f.await(draft, http.StatusOK, "75.0%")
}

func TestOnlySourcesCallForABuild(t *testing.T) {
	for name, want := range map[string]bool{
		"imprint.toml": true, "translations": true, proseFile: true, "data/r/d.csv": true, "brand": true, "bran": false,
		"public": false, ".git": false, ".imprint-lock": false, "notes.txt": false,
		proseFile + "~": false, "content/home/.en.md.swp": false, "content/home/#en.md#": false, "data/r/~$d.csv": false,
	} {
		if got := (&watcher{logo: "brand/logo.svg"}).isSource(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// BenchmarkSaveToPage times the reference report from saving its prose, through
// the event that reloads the browser, to having fetched the new page.
func BenchmarkSaveToPage(b *testing.B) {
	const name = "content/research/reference/en.md"
	f := &fixture{TB: b, dir: b.TempDir()}
	f.check(os.CopyFS(f.dir, os.DirFS("../../../examples/reference")))
	original, err := os.ReadFile(f.path(name))
	f.check(err)
	next := f.start().events()
	next()
	for i := 0; b.Loop(); i++ {
		text := fmt.Sprint("Edit ", i, ".")
		f.write(name, string(original)+"\n"+text+"\n")
		next()
		f.await("/en/research/reference/draft/", http.StatusOK, text)
	}
}

func TestAChangeIsNamedAlikeHoweverTheFolderIsSpelled(t *testing.T) {
	f := newSite(t)
	t.Chdir(f.dir)
	for _, dir := range []string{".", f.dir + "/", "../" + filepath.Base(f.dir)} {
		w, err := watch(dir)
		if err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithTimeout(t.Context(), time.Minute)
		f.write("notes.txt", dir)
		f.write(proseFile, opening+dir)
		if got := slices.Compact(w.await(ctx)); !slices.Equal(got, []string{proseFile}) {
			t.Errorf("in %s: got %q", dir, got)
		}
		stop()
		w.Close()
	}
}
