package broker

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/IBM/sarama"
	"github.com/ThreeDotsLabs/watermill"
	adapter "github.com/ThreeDotsLabs/watermill-kafka/v3/pkg/kafka"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/xdg-go/scram"

	"github.com/tripsaga/tripsaga/sagakit"
)

const kafkaPartitions = 6

func dialKafka(t target) (*Connection, error) {
	config, err := kafkaConfig(t)
	if err != nil {
		return nil, sagakit.Permanent(err)
	}
	hosts := strings.Split(t.url.Host, ",")
	if err := declareKafka(hosts, config, t.topic); err != nil {
		return nil, err
	}
	subscriber := &kafkaSubscriber{declare: func() error { return declareKafka(hosts, config, t.topic) }}
	subscriber.Subscriber, err = adapter.NewSubscriber(adapter.SubscriberConfig{
		Brokers: hosts, Unmarshaler: adapter.DefaultMarshaler{}, OverwriteSaramaConfig: config, ConsumerGroup: t.consumer,
	}, &subscriber.errors)
	if err != nil {
		return nil, err
	}
	// Messages have no key and spread over the partitions: sagas do not depend on order.
	publisher, err := adapter.NewPublisher(adapter.PublisherConfig{
		Brokers: hosts, Marshaler: adapter.DefaultMarshaler{}, OverwriteSaramaConfig: config,
	}, nil)
	if err != nil {
		return nil, errors.Join(err, subscriber.Close())
	}
	return connection(kafkaPublisher{publisher}, subscriber), nil
}

type kafkaPublisher struct{ message.Publisher }

func (p kafkaPublisher) Publish(topic string, messages ...*message.Message) error {
	err := p.Publisher.Publish(topic, messages...)
	if errors.Is(err, sarama.ErrMessageSizeTooLarge) || errors.Is(err, sarama.ErrMessageSetSizeTooLarge) {
		return sagakit.Permanent(err)
	}
	return err
}

type kafkaSubscriber struct {
	message.Subscriber
	declare func() error
	errors  lastError
}

// Subscribe makes the topic again if it has been deleted.
func (s *kafkaSubscriber) Subscribe(ctx context.Context, topic string) (<-chan *message.Message, error) {
	if err := s.declare(); err != nil {
		return nil, err
	}
	s.errors.last.Store(nil)
	return s.Subscriber.Subscribe(ctx, topic)
}

// Trouble returns what the adapter has last complained of. It keeps trying by itself, and only logs.
func (s *kafkaSubscriber) Trouble() error {
	if err := s.errors.last.Load(); err != nil {
		return *err
	}
	return nil
}

// lastError is a Watermill logger.
type lastError struct {
	watermill.NopLogger
	last atomic.Pointer[error]
}

func (l *lastError) Error(_ string, err error, _ watermill.LogFields) { l.last.Store(&err) }

func (l *lastError) With(watermill.LogFields) watermill.LoggerAdapter { return l }

func declareKafka(hosts []string, config *sarama.Config, topic string) error {
	admin, err := sarama.NewClusterAdmin(hosts, config)
	if err != nil {
		return err
	}
	defer admin.Close()
	if found, err := admin.DescribeTopics([]string{topic}); err == nil && len(found) == 1 && len(found[0].Partitions) > 0 {
		return nil
	}
	const clusterDefault = -1
	err = admin.CreateTopic(topic, &sarama.TopicDetail{NumPartitions: kafkaPartitions, ReplicationFactor: clusterDefault}, false)
	if errors.Is(err, sarama.ErrTopicAlreadyExists) {
		return nil
	}
	return err
}

func kafkaConfig(t target) (*sarama.Config, error) {
	config := sarama.NewConfig()
	config.Version, config.ClientID = sarama.V2_8_0_0, "sagakit"
	config.Net.DialTimeout, config.Net.ReadTimeout, config.Net.WriteTimeout = 3*time.Second, 10*time.Second, 10*time.Second
	config.Metadata.AllowAutoTopicCreation, config.Metadata.Full = false, false
	config.Producer.RequiredAcks, config.Producer.Return.Successes = sarama.WaitForAll, true
	config.Consumer.Offsets.Initial, config.Consumer.Return.Errors = sarama.OffsetOldest, true
	group := &config.Consumer.Group
	group.Session.Timeout, group.Heartbeat.Interval, group.Rebalance.Timeout = 6*time.Second, time.Second, 6*time.Second

	if ca := t.options.Get("ca"); ca != "" || t.options.Get("tls") == "true" {
		config.Net.TLS.Enable, config.Net.TLS.Config = true, &tls.Config{}
		if err := trust(config.Net.TLS.Config, ca); err != nil {
			return nil, err
		}
	}
	if t.url.User == nil {
		return config, nil
	}
	sasl := &config.Net.SASL
	sasl.Enable, sasl.User = true, t.url.User.Username()
	sasl.Password, _ = t.url.User.Password()
	sasl.Mechanism = sarama.SASLMechanism(strings.ToUpper(cmp.Or(t.options.Get("sasl"), "plain")))
	hashes := map[sarama.SASLMechanism]scram.HashGeneratorFcn{sarama.SASLTypeSCRAMSHA256: scram.SHA256, sarama.SASLTypeSCRAMSHA512: scram.SHA512}
	sasl.SCRAMClientGeneratorFunc = func() sarama.SCRAMClient { return &scramClient{hash: hashes[sasl.Mechanism]} }
	return config, config.Validate()
}

func trust(config *tls.Config, caFile string) error {
	if caFile == "" {
		return nil
	}
	pem, err := os.ReadFile(caFile)
	if config.RootCAs = x509.NewCertPool(); err == nil && !config.RootCAs.AppendCertsFromPEM(pem) {
		err = fmt.Errorf("%s holds no certificate", caFile)
	}
	return err
}

type scramClient struct {
	*scram.ClientConversation
	hash scram.HashGeneratorFcn
}

func (c *scramClient) Begin(user, password, authorizeAs string) error {
	client, err := c.hash.NewClient(user, password, authorizeAs)
	if err == nil {
		c.ClientConversation = client.NewConversation()
	}
	return err
}
