package console

import (
	"math"
	"time"

	"github.com/tripsaga/tripsaga/internal/ops"
)

// chart is the overview's two bar charts, each in a box 100 high with one unit of width for each period.
type chart struct {
	Bars        []bar
	From, To    time.Time
	MostTrips   int
	LongestTook time.Duration
}

type bar struct {
	ops.Period
	Stack []segment
	Took  segment
}

type segment struct {
	Class     string
	Y, Height float64
}

func drawChart(periods []ops.Period) chart {
	if len(periods) < 2 {
		return chart{}
	}
	last := periods[len(periods)-1].From
	c := chart{From: periods[0].From, To: last.Add(periods[1].From.Sub(periods[0].From))}
	longest := 0.001
	for _, p := range periods {
		c.MostTrips, longest = max(c.MostTrips, p.Confirmed+p.Failed+p.Open), max(longest, p.MedianSeconds)
	}
	c.LongestTook = seconds(longest)
	height := func(value, of float64) float64 { return math.Ceil(1000*value/of) / 10 }
	for _, p := range periods {
		b, top := bar{Period: p}, 100.0
		for i, count := range []int{p.Confirmed, p.Failed, p.Open} {
			h := height(float64(count), float64(c.MostTrips))
			if top -= h; count > 0 {
				b.Stack = append(b.Stack, segment{[]string{"good", "bad", "busy"}[i], top, h})
			}
		}
		if p.MedianSeconds > 0 {
			h := max(height(p.MedianSeconds, longest), 1.5)
			b.Took = segment{"plain", 100 - h, h}
		}
		c.Bars = append(c.Bars, b)
	}
	return c
}
