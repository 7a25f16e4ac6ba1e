package postgres

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
)

// numbered returns a statement as PostgreSQL is to get it. That is as written, unless it has arguments and no $1:
// then each ? outside quotes and comments stands for the next of them.
func numbered(query string, args int) (string, error) {
	if args == 0 {
		return query, nil
	}
	var out strings.Builder
	marks := 0
	for rest := query; rest != ""; {
		n := tokenLength(rest)
		switch token := rest[:n]; {
		case token == "?":
			marks++
			out.WriteString("$" + strconv.Itoa(marks))
		case token == "$" && len(rest) > 1 && isDigit(rest[1]):
			return query, nil
		default:
			out.WriteString(token)
		}
		rest = rest[n:]
	}
	if marks != args {
		return "", fmt.Errorf("the statement has %d ? and %d arguments; to use jsonb's ? operators, write its placeholders as $1, $2 and so on", marks, args)
	}
	return out.String(), nil
}

// tokenLength measures the quoted text, comment or word that sql begins with. Anything else is one byte.
func tokenLength(sql string) int {
	switch {
	case sql[0] == '\'', sql[0] == '"': // a doubled quote reads as two texts side by side
		return through(sql, 1, sql[:1])
	case strings.HasPrefix(sql, "E'"), strings.HasPrefix(sql, "e'"):
		return escapedLength(sql)
	case strings.HasPrefix(sql, "--"):
		return through(sql, 2, "\n")
	case strings.HasPrefix(sql, "/*"):
		return commentLength(sql)
	case sql[0] == '$':
		if tag := 1 + wordLength(sql[1:], false); strings.HasPrefix(sql[tag:], "$") {
			return through(sql, tag+1, sql[:tag+1])
		}
	}
	return max(wordLength(sql, true), 1)
}

func through(sql string, from int, end string) int {
	if i := strings.Index(sql[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(sql)
}

func escapedLength(sql string) int {
	for i := 2; i < len(sql); i++ {
		if sql[i] == '\\' || strings.HasPrefix(sql[i:], "''") {
			i++
		} else if sql[i] == '\'' {
			return i + 1
		}
	}
	return len(sql)
}

// commentLength allows for comments within comments.
func commentLength(sql string) int {
	for i, depth := 2, 1; i < len(sql); i++ {
		if strings.HasPrefix(sql[i:], "/*") {
			i, depth = i+1, depth+1
		} else if strings.HasPrefix(sql[i:], "*/") {
			if i, depth = i+1, depth-1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(sql)
}

func wordLength(sql string, withDollars bool) (n int) {
	for ; n < len(sql); n++ {
		c := sql[n]
		letter := c == '_' || c >= 0x80 || 'a' <= c|0x20 && c|0x20 <= 'z'
		mayFollow := isDigit(c) || c == '$' && withDollars
		if !letter && (n == 0 || !mayFollow) {
			break
		}
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// positional counts the arguments that placeholders stand for. With pgx.NamedArgs there are none.
func positional(args []any) int {
	if _, named := firstOf(args).(pgx.QueryRewriter); named {
		return 0
	}
	return len(args)
}
