// Command bench measures tripapi, with default settings and every commit synced, beside other engines.
// docs/performance.md describes each measure.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"time"
)

var (
	rounds   = flag.Int("rounds", 3, "alternating runs of each side; the median is reported")
	duration = flag.Duration("d", 8*time.Second, "length of one run")
	many     = flag.Int("trips", 1_000_000, "how many trips the large measures store")
	keep     = flag.String("dir", "", "keep the binaries and the seeded database in this folder, to use them again")
	other    = flag.String("other", "", "the path of another tripapi binary, for the measure other")
	only     = flag.String("only", "", "run only the loads of the measure distance that have this in their name")
	profile  = flag.String("profile", "", "write the CPU profile of tripapi's last run to this file")
	dir      string
)

type measure struct {
	name, what string
	run        func()
}

var measures = []measure{
	{"dbos", "tripapi and DBOS on SQLite, at 256 clients and at one (the default)", againstDBOS},
	{"peers", "go-workflows and, if the temporal command is on PATH, Temporal", otherPeers},
	{"plain", "the plain load alone, as for -profile", func() { compare(onEmptyFile("plain", plain)) }},
	{"full", "a trip with car and payment, against the plain one", fullTrips},
	{"other", "the plain load on -other, and on this build", againstAnotherBuild},
	{"legs", "a trip of 32 legs against one of two", manyLegs},
	{"postgres", "tripapi and DBOS on TEST_POSTGRES_URL, and two replicas", onPostgres},
	{"distance", "five loads on PostgreSQL 1 ms away, against the same beside it", atADistance},
	{"far", "trips, a notice and large trips on PostgreSQL 20 ms away", farAway},
	{"stuck", "healthy trips beside 1,000 bookings on one code that hang or fail", besideStuckBookings},
	{"large", "1,800 waiting requests of 250 KB at once", withLargeRequests},
	{"brokers", "each of TEST_NATS_URL, TEST_AMQP_URL and TEST_KAFKA_URL, against the in-process bus", onBrokers},
	{"stored", "the rate, the console's cost and the disk per trip with many trips stored", withManyStored},
	{"wide", "every call, page and command, with few and with many trips stored", timeEverything},
	{"waiting", "memory, restart and rate with many trips waiting on a silent supplier", withManyWaiting},
	{"deadlines", "a tenth of -trips deadlines due at one moment", deadlinesAtOnce},
	{"notice", "new bookings while a notice ends a tenth of -trips trips", duringANotice},
	{"idle", "a lone deadline, and the CPU of an idle server", whenIdle},
	{"slow", "suppliers that take 200 ms, and 2,000 clients", withSlowSuppliers},
	{"overload", "three times the peak rate offered for a minute", whenOverloaded},
	{"soak", "memory, goroutines and WAL over ten minutes", soak},
}

func main() {
	log.SetFlags(0)
	flag.Usage = func() {
		log.Println("usage: go run . [flags] [measure...]")
		for _, m := range measures {
			log.Printf("  %-10s %s", m.name, m.what)
		}
		flag.PrintDefaults()
	}
	flag.Parse()
	debug.SetGCPercent(400)
	if dir = *keep; dir == "" {
		dir = must(os.MkdirTemp("", "tripsaga-bench"))
		defer os.RemoveAll(dir)
	}
	check(os.MkdirAll(dir, 0o755))
	defer stopAll()
	suppliers.serve()
	fmt.Printf("a synced 4 KiB write takes %v\n", syncTime().Round(time.Microsecond))

	names := flag.Args()
	if len(names) == 0 {
		names = []string{"dbos"}
	}
	for _, name := range names {
		i := slices.IndexFunc(measures, func(m measure) bool { return m.name == name })
		if i < 0 {
			panic("there is no measure " + name + "; -h lists them")
		}
		fmt.Printf("\n== %s: %s\n", name, measures[i].what)
		measures[i].run()
	}
}

// check panics rather than exits, so that the servers are stopped.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func median[T float64 | time.Duration](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

func syncTime() time.Duration {
	file := must(os.CreateTemp(dir, "sync"))
	defer os.Remove(file.Name())
	defer file.Close()
	var took []time.Duration
	for range 500 {
		began := time.Now()
		must(file.WriteAt(make([]byte, 4096), 0))
		check(file.Sync())
		took = append(took, time.Since(began))
	}
	return median(took)
}
