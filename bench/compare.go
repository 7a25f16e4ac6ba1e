package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/twmb/franz-go/pkg/kfake"
)

type side struct {
	name string
	run  func() result
}

func onEmptyFile(name string, l load, flags ...string) side {
	return side{name, func() result { return l.once(tripapi(emptyFile("empty"), flags...)) }}
}

func peerOnFile(name string, l load) side {
	return side{name, func() result { return l.once(peer(name, emptyFile("empty"))) }}
}

// compare runs the sides in turn, -rounds times, and prints each one's medians and its ratio to the first.
func compare(sides ...side) {
	results := make([][]result, len(sides))
	for range *rounds {
		for i, s := range sides {
			results[i] = append(results[i], s.run())
		}
	}
	for i, s := range sides {
		middle := func(pick func(r, base result) float64) float64 {
			var values []float64
			for round, r := range results[i] {
				values = append(values, pick(r, results[0][round]))
			}
			return median(values)
		}
		fmt.Printf("%-28s %v", s.name, result{
			middle(func(r, _ result) float64 { return r.rate }),
			time.Duration(middle(func(r, _ result) float64 { return float64(r.p50) })),
			time.Duration(middle(func(r, _ result) float64 { return float64(r.p99) })),
			time.Duration(middle(func(r, _ result) float64 { return float64(r.cpu) })),
		})
		if i > 0 {
			fmt.Printf("   ratio to %s: rate %.2f, p50 %.2f, p99 %.3f", sides[0].name,
				middle(func(r, base result) float64 { return r.rate / base.rate }),
				middle(func(r, base result) float64 { return float64(r.p50) / float64(base.p50) }),
				middle(func(r, base result) float64 { return float64(r.p99) / float64(base.p99) }))
		}
		fmt.Println()
	}
}

func atBothLoads(sides func(load) []side) {
	for _, l := range []load{plain, {clients: 1}} {
		fmt.Println("clients:", l.clients)
		compare(sides(l)...)
	}
}

func againstDBOS() {
	atBothLoads(func(l load) []side { return []side{peerOnFile("dbos", l), onEmptyFile("tripapi", l)} })
}

func otherPeers() {
	atBothLoads(func(l load) []side {
		sides := []side{peerOnFile("goworkflows", l)}
		if _, err := exec.LookPath("temporal"); err == nil {
			sides = append(sides, side{"temporal", func() result { return onTemporal(l) }})
		}
		return sides
	})
}

func onTemporal(l load) result {
	addr, web := freeAddr(), freeAddr()
	port := func(addr string) string { return addr[strings.LastIndex(addr, ":")+1:] }
	cluster := launch(exec.Command("temporal", "server", "start-dev", "--headless", "--log-level", "never", "--ip", "127.0.0.1",
		"--port", port(addr), "--http-port", port(web), "--db-filename", emptyFile("empty"),
		"--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=FULL"), web, "/api/v1/namespaces/default")
	defer cluster.stop()
	return l.once(peer("temporal", addr))
}

func fullTrips() {
	compare(onEmptyFile("plain", plain), onEmptyFile("car and payment", load{clients: 256, full: true}))
}

func againstAnotherBuild() {
	atBothLoads(func(l load) []side {
		return []side{{"other", func() result { return l.once(tripapiAt(*other, emptyFile("empty"))) }}, onEmptyFile("this", l)}
	})
}

// manyLegs keeps as many legs in flight on each side.
func manyLegs() {
	compare(onEmptyFile("32 legs", load{clients: 16, legs: 32}), onEmptyFile("2 legs", load{clients: 256, legs: 2}))
	compare(onEmptyFile("32 legs, one client", load{clients: 1, legs: 32}), onEmptyFile("2 legs, one client", load{clients: 1, legs: 2}))
}

func variable(name string) string {
	if os.Getenv(name) == "" {
		panic(name + " is not set; run this under scripts/test-servers run")
	}
	return os.Getenv(name)
}

// emptyPostgres returns the URL of a database with nothing in it, without a query.
func emptyPostgres() string {
	ctx, server := context.Background(), must(url.Parse(variable("TEST_POSTGRES_URL")))
	conn := must(pgx.Connect(ctx, server.String()))
	defer conn.Close(ctx)
	for _, statement := range []string{"DROP DATABASE IF EXISTS tripsaga_bench WITH (FORCE)", "CREATE DATABASE tripsaga_bench", "CHECKPOINT"} {
		must(conn.Exec(ctx, statement))
	}
	server.Path, server.RawQuery = "/tripsaga_bench", ""
	return server.String()
}

func onPostgres() {
	atBothLoads(func(l load) []side {
		sides := []side{
			{"dbos", func() result { return l.once(peer("dbos", emptyPostgres(), "-pool", "20")) }},
			{"tripapi", func() result { return l.once(tripapi(emptyPostgres())) }},
		}
		if l.clients == 1 {
			return sides
		}
		return append(sides, side{"tripapi, two replicas", func() result {
			db := emptyPostgres()
			return l.once(tripapi(db), tripapi(db))
		}})
	})
}

func onBrokers() {
	kafka, name := os.Getenv("TEST_KAFKA_URL"), "kafka"
	if kafka == "" {
		cluster := must(kfake.NewCluster(kfake.NumBrokers(1)))
		defer cluster.Close()
		kafka, name = "kafka://"+cluster.ListenAddrs()[0], "kafka (kfake, in memory)"
	}
	atBothLoads(func(l load) []side {
		return []side{
			onEmptyFile("in-process", l), onEmptyFile("nats", l, "--bus", variable("TEST_NATS_URL")),
			onEmptyFile("rabbitmq", l, "--bus", variable("TEST_AMQP_URL")), onEmptyFile(name, l, "--bus", kafka),
		}
	})
}
