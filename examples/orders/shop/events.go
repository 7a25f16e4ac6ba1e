package shop

// The events of an order, in the order that they can happen.
type (
	OrderPlaced  struct{ Order Order }
	StockTaken   struct{ OrderID string }
	StockRefused struct{ OrderID, Reason string }
	OrderCreated struct{ OrderID string }
	OrderFailed  struct{ OrderID string }
)

func (OrderPlaced) Kind() string  { return "OrderPlaced" }
func (StockTaken) Kind() string   { return "StockTaken" }
func (StockRefused) Kind() string { return "StockRefused" }
func (OrderCreated) Kind() string { return "OrderCreated" }
func (OrderFailed) Kind() string  { return "OrderFailed" }

func (m OrderPlaced) Note() string  { return m.Order.String() }
func (m StockRefused) Note() string { return m.Reason }
