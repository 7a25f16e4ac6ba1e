package sagakit

import "github.com/ThreeDotsLabs/watermill/pubsub/gochannel"

// Hub is an in-memory broker for several engines in one process.
type Hub struct{ channel *gochannel.GoChannel }

// NewHub returns an empty hub.
func NewHub() *Hub { return &Hub{gochannel.NewGoChannel(gochannel.Config{}, nil)} }

// Broker connects one engine.
func (h *Hub) Broker() Broker {
	return Broker{Publisher: h.channel, Subscriber: h.channel, Topic: "hub"}
}

// Close ends the hub.
func (h *Hub) Close() error { return h.channel.Close() }
