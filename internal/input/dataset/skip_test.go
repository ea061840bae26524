package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestSkippedRowsGoWhole(t *testing.T) {
	const text = "Title\nid,city\n,\"Which\ncity?\"\n1,a\n\nid,city\n2,b\nSource: us\n"
	for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
		for _, size := range []int{1, 7, chunkSize} {
			for _, lines := range [][]int{{3, 7, 9}, {1, 3, 4, 7, 9}} {
				table, err := readInChunks(strings.ReplaceAll(text, "\n", lineEnd), size, Options{Dialect: dialect{SkipLines: lines}, Columns: []string{"id", "city"}, Key: []string{"id"}})
				if err != nil {
					t.Fatal(err)
				}
				if got := fmt.Sprint(cellsOf(table, "id", "city"), table.Pos(1)); got != "[[1 a] [2 b]] d.csv:8" {
					t.Errorf("%q in chunks of %d, skipping %v: %s", lineEnd, size, lines, got)
				}
			}
		}
	}
}

func TestALineThatSkipsNothingIsRefused(t *testing.T) {
	for line, want := range map[int]string{3: "d.csv:3: skip_lines lists 3", 4: "d.csv:4: skip_lines lists 4", 6: "d.csv:5: skip_lines lists 6"} {
		_, err := readInChunks("id,note\n1,\"a\nb\"\n\n2,c\n", chunkSize, Options{Dialect: dialect{SkipLines: []int{line}}, All: true})
		wantError(t, err, want)
	}
}

func TestRefusalsOfferTheLinesToSkip(t *testing.T) {
	for text, want := range map[string]string{
		"id,n\n1,5\nSource: us\n":                           "d.csv:3: …set skip_lines = [3]",
		"id,n\n,Response\n1,5\n":                            "d.csv:2: the key…set skip_lines = [2]",
		"id,n\n1,5\nid,n\n":                                 "d.csv:3: …set skip_lines = [3]",
		"id,n\nID,\"How\nmany?\"\n{\"ImportId\":\"a\"},b\n": "d.csv:4: …set skip_lines = [2, 4]",
	} {
		_, err := readInChunks(text, 7, Options{Columns: []string{"n"}, Key: []string{"id"}})
		wantError(t, err, want)
	}
}

func TestSampleDoesNotDependOnChunks(t *testing.T) {
	text := "id,label,n\n"
	for row := range 100 {
		text += fmt.Sprintf("%d,%s,\"%d\"\n", row, map[bool]string{true: " Total", false: "x"}[row%40 == 5], row)
	}
	for _, size := range []int{1, 50, chunkSize} {
		table, err := readInChunks(text+"note,,\n", size, Options{Columns: []string{"n"}, Watch: Watch([]string{"Total"})})
		if err != nil {
			t.Fatal(err)
		}
		s := table.Sample
		if got := fmt.Sprint(len(s.Head), s.Head[31], len(s.Tail), s.Tail[0], s.Tail[15], s.Lonely, s.Sightings); got != "32 [31 x 31] 16 [85 Total 85] [note  ] 1 [{1 Total [5 45 85]}]" {
			t.Errorf("in chunks of %d: %s", size, got)
		}
	}
}

func TestARemedyKeepsTheValue(t *testing.T) {
	for cell, want := range map[string]string{
		"12.5%": `"n" = { strip = ["%"] }`, "$5": `strip = ["$"]`, "-$5": `strip = ["$"]`, "$-5": `strip = ["$"]`, "(2.5)": "write -2.5 if", "１２％": `strip = ["％"]`,
		"5.1 p": `strip = ["p"] } under [columns] or, if "p" is a multiplier`, "▲4": "write -4", "4-": "write -4", "5.": "write 5", "<5": "write the one value", "5-10": "write the one value", "65+": "write the one value",
	} {
		table := mustRead(t, "id,n\n1,"+cell+"\n", Options{All: true})
		_, err := table.Numbers(table.Column("n"))
		wantError(t, err, "d.csv:2: …"+want)
		if strings.Contains(err.Error(), "missing") {
			t.Errorf("%v would lose the value", err)
		}
	}
}

func TestLeftOutRecordsDoNotDependOnChunks(t *testing.T) {
	// Record 2 is data, 1,200 empty ones follow, and then one of spaces, a note and data.
	text := "a,b\n1,2\n" + strings.Repeat(",\n", 1200) + " , \nnote,\n3,4\n"
	var want []int
	for number := range maxListedBlanks {
		want = append(want, 3+number)
	}
	want = append(want, 1203, 1204)
	for _, size := range []int{1, 100, 2100, 1 << 20} {
		table, err := readInChunks(text, size, Options{Columns: []string{"a"}, Dialect: dialect{SkipLines: []int{1204}}})
		if err != nil {
			t.Fatal(err)
		}
		if got := table.Records; got.Header != 1 || !(got.Blanks > 0) || !slices.Equal(got.LeftOut, want) {
			t.Errorf("in chunks of %d: %+v", size, got)
		}
	}
}
