package main

import (
	"go/format"
	"os"
	"regexp"
	"strings"
	"testing"
)

const (
	checkout = "../.."
	maxLines = 40
)

// tutorialFiles are in the order that the tutorial shows them.
var tutorialFiles = []string{"main.go", "main_test.go", "hold.go", "hold_test.go"}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// tutorialBlocks returns the tutorial's fenced blocks in one language.
func tutorialBlocks(t *testing.T, language string) (blocks []string) {
	t.Helper()
	fenced := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
	for _, match := range fenced.FindAllStringSubmatch(readFile(t, checkout+"/docs/tutorial.md"), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func TestTutorialShowsTheseFiles(t *testing.T) {
	blocks := tutorialBlocks(t, "go")
	if len(blocks) != len(tutorialFiles) {
		t.Fatalf("the tutorial has %d Go blocks, want one for each of %v", len(blocks), tutorialFiles)
	}
	for i, name := range tutorialFiles {
		if blocks[i] != readFile(t, name) {
			t.Errorf("Go block %d of the tutorial differs from %s", i+1, name)
		}
	}
}

func TestFirstSagaIsShort(t *testing.T) {
	source := readFile(t, "main.go")
	if formatted, err := format.Source([]byte(source)); err != nil || string(formatted) != source {
		t.Errorf("main.go is not formatted by gofmt (error: %v)", err)
	}
	if lines := strings.Count(source, "\n"); lines > maxLines {
		t.Errorf("main.go has %d lines, want at most %d", lines, maxLines)
	}
}
