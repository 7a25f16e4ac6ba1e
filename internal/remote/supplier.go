package remote

// Supplier is what a module needs to work with one supplier.
type Supplier struct {
	Client      *Client
	Pace        Pace
	Concurrency int
}
