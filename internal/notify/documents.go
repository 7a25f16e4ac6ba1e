package notify

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	mostDocumentLines = 40
	longestValue      = 500 // anything longer is a file in base64, and no use to a reader
)

// DescribeDocuments turns whatever JSON a supplier has issued into lines: one for each name at the top, or for each item
// of a list there, such as "tickets: type electronic_ticket, number 0552106312810".
func DescribeDocuments(documents []byte) (lines []string) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(documents))
	var lineOf jsontext.Pointer
	for len(lines) <= mostDocumentLines {
		token, err := decoder.ReadToken()
		if err != nil {
			break
		}
		within, count := decoder.StackIndex(decoder.StackDepth())
		isName := within == '{' && count%2 == 1
		if kind := token.Kind(); isName || kind != '"' && kind != '0' || len(token.String()) > longestValue {
			continue
		}
		item, heading, label := locate(decoder)
		value := oneLine(label + " " + token.String())
		if len(lines) > 0 && item == lineOf {
			lines[len(lines)-1] += ", " + value
		} else {
			lines, lineOf = append(lines, strings.TrimPrefix(oneLine(heading)+": "+value, ": ")), item
		}
	}
	return lines[:min(len(lines), mostDocumentLines)]
}

// locate says which line the value that was just read belongs on, what that line is called, and the value's own name within it.
func locate(decoder *jsontext.Decoder) (item jsontext.Pointer, heading, label string) {
	depth := 0
	for step := range decoder.StackPointer().Tokens() {
		depth++
		switch within, _ := decoder.StackIndex(depth); {
		case within == '{' && depth == 1:
			item, heading = item.AppendToken(step), step
		case within == '{':
			label = step
		case label == "":
			item = item.AppendToken(step)
		}
	}
	return item, heading, label
}
