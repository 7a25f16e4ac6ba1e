package main

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/url"
	"time"

	"github.com/jackc/pgx/v5"
)

// distant returns a URL that leads to the same server with that much added to each round trip, and no limit on bandwidth.
func distant(rawURL string, delay time.Duration) (proxied string, stop func()) {
	u := must(url.Parse(rawURL))
	target, listener := u.Host, must(net.Listen("tcp", "127.0.0.1:0"))
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far := must(net.Dial("tcp", target))
			go func() {
				_, _ = io.Copy(far, near) // until either side hangs up
				far.Close()
			}()
			go copyLate(near, far, delay)
		}
	}()
	u.Host = listener.Addr().String()
	return u.String(), func() { listener.Close() }
}

func copyLate(to, from net.Conn, delay time.Duration) {
	type chunk struct {
		due  time.Time
		data []byte
	}
	chunks := make(chan chunk, 4096)
	go func() {
		defer to.Close()
		for c := range chunks {
			time.Sleep(time.Until(c.due))
			_, _ = to.Write(c.data) // the reader below ends with the connection
		}
	}()
	defer close(chunks)
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		chunks <- chunk{time.Now().Add(delay), bytes.Clone(buffer[:n])}
		if err != nil {
			return
		}
	}
}

func roundTrip(db string) time.Duration {
	ctx := context.Background()
	conn := must(pgx.Connect(ctx, db))
	defer conn.Close(ctx)
	var took []time.Duration
	for range 51 {
		began := time.Now()
		check(conn.Ping(ctx))
		took = append(took, time.Since(began))
	}
	return median(took).Round(10 * time.Microsecond)
}
