package testkit

import (
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// Cable is a TCP proxy on loopback that can be cut.
type Cable struct {
	// URL is the one given to NewCable, with the proxy's address.
	URL string

	target             atomic.Pointer[string]
	cut                atomic.Bool
	accepted, silenced atomic.Int64 // connections are numbered from 1
	mu                 sync.Mutex
	conns              []net.Conn
}

// NewCable leads to the server at rawURL.
func NewCable(t testing.TB, rawURL string) *Cable {
	t.Helper()
	u, err := url.Parse(rawURL)
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	u.Host = listener.Addr().String()
	c := &Cable{URL: u.String()}
	c.Lead(t, rawURL)
	t.Cleanup(func() {
		listener.Close()
		c.Mend()
	})
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", *c.target.Load())
			if err != nil {
				near.Close()
				continue
			}
			c.mu.Lock()
			c.conns = append(c.conns, near, far)
			c.mu.Unlock()
			number := c.accepted.Add(1)
			go c.carry(number, near, far)
			go c.carry(number, far, near)
		}
	}()
	return c
}

func (c *Cable) carry(number int64, from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if !c.cut.Load() && number > c.silenced.Load() {
			if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
				to.Close()
			}
		}
		if err != nil {
			return
		}
	}
}

// Cut swallows all traffic and tells neither end, as a broken network does.
func (c *Cable) Cut() { c.cut.Store(true) }

// Silence does that to the connections that are open, as a firewall that has forgotten them does. New ones work.
func (c *Cable) Silence() { c.silenced.Store(c.accepted.Load()) }

// Lead sends new connections to another server.
func (c *Cable) Lead(t testing.TB, rawURL string) {
	t.Helper()
	u, err := url.Parse(rawURL)
	require.NoError(t, err)
	c.target.Store(&u.Host)
}

// Mend lets new connections through. Those that lost bytes are closed.
func (c *Cable) Mend() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		conn.Close()
	}
	c.conns = nil
	c.cut.Store(false)
}
