package sagakit

// growStack gives a new goroutine, in one step, the stack that decoding and encoding will need. Left to itself it
// doubles two or three times in mid-call, and each time copies every frame.
//
//go:noinline
func growStack(at int) byte {
	var room [12 << 10]byte
	room[at] = 1
	return room[len(room)-1-at]
}
