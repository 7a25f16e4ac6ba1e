PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-02 11:08:38');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-02 11:08:38');
CREATE TABLE sagakit_records (
    seq      INTEGER PRIMARY KEY,
    id       TEXT    NOT NULL,
    owner    TEXT    NOT NULL,
    version  INTEGER NOT NULL,
    flow     TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    target   TEXT    NOT NULL,
    due      INTEGER NOT NULL,
    holder   INTEGER NOT NULL,
    resumed  INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    error    TEXT    NOT NULL,
    trace    TEXT    NOT NULL,
    body     TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_records VALUES(1,'01MBB1CP2EHXD2QTYYV4VZZ41S','trip',4,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","endsAt":"2028-01-02T11:08:38.35Z","legs":[{"code":"aborted","status":"cancelled","seq":2},{"code":"FULL","status":"rejected","rejected":true,"seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(2,'01MBB1CP2EHXD2QTYYV4VZZ41S','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(3,'01MBB1CP2EHXD2QTYYV4VZZ41S','hotel',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"heard":"cancelled","closed":true,"disowned":true,"released":true}');
INSERT INTO sagakit_records VALUES(4,'01MBB1CP2TR3XTWHMFNY23KZ1N','trip',5,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"confirmed","status":"booked","reference":"SBX-NY23KZ1N-F","seq":1},{"code":"H","status":"booked","reference":"SBX-NY23KZ1N-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(5,'01MBB1CP2TR3XTWHMFNY23KZ1N','payment',5,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(6,'01MBB1CP2TR3XTWHMFNY23KZ1N','flight',2,'','','',4952488118365,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(7,'01MBB1CP2TR3XTWHMFNY23KZ1N','hotel',2,'','','',4952488118365,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(8,'01MBB1CP2ZVR3ATCNC4W53MPBM','trip',5,'','','',0,0,0,0,'','','{"state":{"status":"completed","endsAt":"2027-01-02T11:08:39.367408Z","legs":[{"code":"completed","status":"booked","reference":"SBX-4W53MPBM-F","seq":1},{"code":"H","status":"booked","reference":"SBX-4W53MPBM-H","seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(9,'01MBB1CP2ZVR3ATCNC4W53MPBM','flight',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2027-01-02T11:08:39.367408Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(10,'01MBB1CP2ZVR3ATCNC4W53MPBM','hotel',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2027-01-02T11:08:39.367408Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(11,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ','trip',9,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","endsAt":"2028-01-02T11:08:39.416Z","legs":[{"code":"cancelled","status":"cancelled","reference":"SBX-JBZ0TVRZ-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-JBZ0TVRZ-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunded","refunded":45000,"seq":3}},"ended":true}');
INSERT INTO sagakit_records VALUES(12,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ','payment',7,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":45000}');
INSERT INTO sagakit_records VALUES(13,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(14,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(15,'01MBB1CQ3WBSAXD22316D5HN51','trip',8,'','','',1798889019430,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","endsAt":"2028-01-02T11:08:39.42Z","legs":[{"code":"flagged","status":"cancelled","reference":"SBX-16D5HN51-F","seq":2},{"code":"NOCANCEL","status":"cancelling","reference":"SBX-16D5HN51-H","problem":"the cancellation was refused: this booking cannot be cancelled","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"attention","at":1798889019430}]}');
INSERT INTO sagakit_records VALUES(16,'01MBB1CQ3WBSAXD22316D5HN51','payment',5,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(17,'01MBB1CQ3WBSAXD22316D5HN51','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(18,'01MBB1CQ3WBSAXD22316D5HN51','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"booked","closed":true,"refused":true}');
INSERT INTO sagakit_records VALUES(19,'01MBB1CQ4CVTS1J6EARCBWGQDB','trip',8,'','','',1798889021508,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","endsAt":"2028-01-02T11:08:39.436Z","legs":[{"code":"refunding","status":"cancelled","reference":"SBX-RCBWGQDB-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-RCBWGQDB-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunding","seq":2}},"deadlines":[{"name":"attention","at":1798889021508}]}');
INSERT INTO sagakit_records VALUES(20,'01MBB1CQ4CVTS1J6EARCBWGQDB','payment',6,'','','',1798888121510,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR","refund":45000,"task":"refund"}');
INSERT INTO sagakit_records VALUES(21,'01MBB1CQ4CVTS1J6EARCBWGQDB','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(22,'01MBB1CQ4CVTS1J6EARCBWGQDB','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(23,'01MBB1CQ4HZ0SGX223JGJCFPJ6','trip',5,'','','',1798889021512,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","endsAt":"2028-01-02T11:08:39.441Z","legs":[{"code":"noticed","status":"cancelling","reference":"SBX-JGJCFPJ6-F","seq":1},{"code":"H","status":"cancelling","reference":"SBX-JGJCFPJ6-H","seq":1},{"code":"C","status":"cancelling","reference":"SBX-JGJCFPJ6-C","seq":1}]},"deadlines":[{"name":"attention","at":1798889021512}]}');
INSERT INTO sagakit_records VALUES(24,'01MBB1CQ4HZ0SGX223JGJCFPJ6','flight',3,'','','',1798888121512,2895836029476668639,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(25,'01MBB1CQ4HZ0SGX223JGJCFPJ6','hotel',3,'','','',1798888121512,2895836029476668639,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(26,'01MBB1CQ4HZ0SGX223JGJCFPJ6','car',3,'','','',1798888121512,0,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(27,'01MBB1CQ4KW0GTX52NJE9CJ91F','trip',4,'','','',1798889021509,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","sequential":true,"endsAt":"2028-01-02T11:08:39.443Z","legs":[{"code":"aborting","status":"booked","reference":"SBX-JE9CJ91F-F","seq":1},{"code":"H","status":"booked","reference":"SBX-JE9CJ91F-H","seq":1},{"code":"SILENT","status":"cancelling"}]},"deadlines":[{"name":"attention","at":1798889021509}]}');
INSERT INTO sagakit_records VALUES(28,'01MBB1CQ4KW0GTX52NJE9CJ91F','flight',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:08:39.443Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(29,'01MBB1CQ4MVKZTTJEAYGYSVG5F','trip',4,'','','',4952488119444,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"capturing","status":"booked","reference":"SBX-YGYSVG5F-F","seq":1},{"code":"SLOW","status":"booked","reference":"SBX-YGYSVG5F-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"capturing","seq":1}},"deadlines":[{"name":"booking","at":4952488119444}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}');
INSERT INTO sagakit_records VALUES(30,'01MBB1CQ4MVKZTTJEAYGYSVG5F','payment',4,'','','',1798888121473,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR","task":"capture"}');
INSERT INTO sagakit_records VALUES(31,'01MBB1CQ4KW0GTX52NJE9CJ91F','hotel',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:08:39.443Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(32,'01MBB1CQ4MVKZTTJEAYGYSVG5F','flight',2,'','','',4952488119448,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(33,'01MBB1CQ4MVKZTTJEAYGYSVG5F','hotel',96,'','','',4952488121473,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(34,'01MBB1CQ4KW0GTX52NJE9CJ91F','car',95,'','','',1798888121509,0,0,0,'','','{"sent":true,"heard":"pending","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(35,'01MBB1CS53S39AA9T5CNWSYWBJ','trip',1,'','','',4952488121507,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"authorizing","status":"waiting"},{"code":"H","details":{"beds":2},"status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"authorizing"}},"deadlines":[{"name":"booking","at":4952488121507}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(36,'01MBB1CS53S39AA9T5CNWSYWBJ','payment',2,'','','',1798888121507,0,0,0,'','','{"putOpen":true,"amount":45000,"currency":"EUR","token":"card","task":"authorize"}');
INSERT INTO sagakit_records VALUES(39,'01MBB1CS57PTE9TY77XDVMQ3HH','trip.broadcast',1,'01MBB1CS57RZ4X4N0400FPZN8S','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"code":"NOBODY"}}');
INSERT INTO sagakit_records VALUES(40,'01MBB1CS59QBK7R2NSDNCSK2W0','trip',2,'','','',1798888123000,0,0,0,'','','{"state":{"status":"pending","endsAt":"2028-01-02T11:08:41.513Z","legs":[{"code":"pending","status":"requested"},{"code":"SILENT","status":"requested"}]},"deadlines":[{"name":"booking","at":1798888123000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}');
INSERT INTO sagakit_records VALUES(41,'01MBB1CS59QBK7R2NSDNCSK2W0','flight',1,'','','',1798888121513,2895836029476668639,0,0,'','','{"putOpen":true,"request":{"code":"pending"},"until":"2028-01-02T11:08:41.513Z"}');
INSERT INTO sagakit_records VALUES(42,'01MBB1CS59QBK7R2NSDNCSK2W0','hotel',1,'','','',1798888121513,2895836029476668639,0,0,'','','{"putOpen":true,"request":{"code":"SILENT"},"until":"2028-01-02T11:08:41.513Z"}');
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_keys VALUES('trip.flightCode','authorizing',35);
INSERT INTO sagakit_keys VALUES('trip.flightCode','capturing',29);
INSERT INTO sagakit_keys VALUES('trip.flightCode','confirmed',4);
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',40);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',35);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',40);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',29);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBB1CP2EHXD2QTYYV4VZZ41S',1798888118350,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBB1CP2EHXD2QTYYV4VZZ41S',1798888118355,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBB1CP2EHXD2QTYYV4VZZ41S',1798888118358,replace('<	FlightBooked	"SBX-V4VZZ41S-F"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBB1CP2EHXD2QTYYV4VZZ41S',1798888118360,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBB1CP2TR3XTWHMFNY23KZ1N',1798888118362,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBB1CP2TR3XTWHMFNY23KZ1N',1798888118363,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBB1CP2TR3XTWHMFNY23KZ1N',1798888118365,replace('<	FlightBooked	"SBX-NY23KZ1N-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBB1CP2TR3XTWHMFNY23KZ1N',1798888118365,replace('<	HotelBooked	"SBX-NY23KZ1N-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBB1CP2TR3XTWHMFNY23KZ1N',1798888118366,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBB1CP2ZVR3ATCNC4W53MPBM',1798888118367,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBB1CP2ZVR3ATCNC4W53MPBM',1798888118368,replace('<	HotelBooked	"SBX-4W53MPBM-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBB1CP2ZVR3ATCNC4W53MPBM',1798888118369,replace('<	FlightBooked	"SBX-4W53MPBM-F"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBB1CP2ZVR3ATCNC4W53MPBM',1798888119371,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119416,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119417,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119418,replace('<	FlightBooked	"SBX-JBZ0TVRZ-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119419,replace('<	HotelBooked	"SBX-JBZ0TVRZ-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119419,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBB1CQ3WBSAXD22316D5HN51',1798888119420,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBB1CQ3WBSAXD22316D5HN51',1798888119421,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBB1CQ3WBSAXD22316D5HN51',1798888119424,replace('<	FlightBooked	"SBX-16D5HN51-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBB1CQ3WBSAXD22316D5HN51',1798888119425,replace('<	HotelBooked	"SBX-16D5HN51-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBB1CQ3WBSAXD22316D5HN51',1798888119425,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119428,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBB1CQ3WBSAXD22316D5HN51',1798888119430,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119430,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119432,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBB1CQ3WBSAXD22316D5HN51',1798888119433,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBB1CQ3WBSAXD22316D5HN51',1798888119434,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',1798888119435,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888119436,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888119437,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888119438,replace('<	FlightBooked	"SBX-RCBWGQDB-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888119439,replace('<	HotelBooked	"SBX-RCBWGQDB-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888119440,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBB1CQ4HZ0SGX223JGJCFPJ6',1798888119441,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBB1CQ4HZ0SGX223JGJCFPJ6',1798888119442,replace('<	FlightBooked	"SBX-JGJCFPJ6-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBB1CQ4HZ0SGX223JGJCFPJ6',1798888119443,replace('<	HotelBooked	"SBX-JGJCFPJ6-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBB1CQ4HZ0SGX223JGJCFPJ6',1798888119443,replace('<	CarBooked	"SBX-JGJCFPJ6-C"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBB1CQ4KW0GTX52NJE9CJ91F',1798888119443,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBB1CQ4MVKZTTJEAYGYSVG5F',1798888119444,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBB1CQ4KW0GTX52NJE9CJ91F',1798888119445,replace('<	FlightBooked	"SBX-JE9CJ91F-F"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBB1CQ4MVKZTTJEAYGYSVG5F',1798888119446,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBB1CQ4KW0GTX52NJE9CJ91F',1798888119446,replace('<	HotelBooked	"SBX-JE9CJ91F-H"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBB1CQ4MVKZTTJEAYGYSVG5F',1798888119448,replace('<	FlightBooked	"SBX-YGYSVG5F-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBB1CQ4MVKZTTJEAYGYSVG5F',1798888121473,replace('<	HotelBooked	"SBX-YGYSVG5F-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBB1CS53S39AA9T5CNWSYWBJ',1798888121507,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888121508,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBB1CQ4KW0GTX52NJE9CJ91F',1798888121509,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888121510,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBB1CQ4CVTS1J6EARCBWGQDB',1798888121510,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBB1CS56NDDN9J8SR27WJ1X1',1798888121510,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBB1CS57RZ4X4N0400FPZN8S',1798888121511,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBB1CQ4HZ0SGX223JGJCFPJ6',1798888121512,replace('<	FlightWithdrawn	"noticed"\n>	CancelCar\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBB1CS59QBK7R2NSDNCSK2W0',1798888121513,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBB1CS59QBK7R2NSDNCSK2W0',1798888121514,replace('operator	MoveTripDeadline	"to 2027-01-02T11:08:43Z"\n<	TripDeadlineMoved\n','\n',char(10)));
CREATE TABLE sagakit_inbox (
    id TEXT    NOT NULL PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE sagakit_leases (
    holder INTEGER PRIMARY KEY,
    until  INTEGER NOT NULL
) STRICT;
CREATE TABLE sagakit_paused (owner TEXT NOT NULL PRIMARY KEY) STRICT;
INSERT INTO sagakit_paused VALUES('payment');
INSERT INTO sagakit_paused VALUES('car');
CREATE TABLE sagakit_database (id TEXT NOT NULL) STRICT;
INSERT INTO sagakit_database VALUES('cef3c4a475e5d60a');
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-02 11:08:38');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-02 11:08:38');
CREATE TABLE trips (
    seq              INTEGER PRIMARY KEY,
    id               TEXT    NOT NULL UNIQUE,
    idempotency_key  BLOB,
    fingerprint      BLOB,
    version          INTEGER NOT NULL DEFAULT 1,
    status           TEXT    NOT NULL,
    reason           TEXT    NOT NULL DEFAULT '',
    attention        TEXT    NOT NULL DEFAULT '',
    booking_order    TEXT    NOT NULL,
    customer_name    TEXT    NOT NULL,
    customer_email   TEXT    NOT NULL,
    flight_code      TEXT    NOT NULL,
    flight_status    TEXT    NOT NULL,
    flight_reference TEXT    NOT NULL DEFAULT '',
    hotel_code       TEXT    NOT NULL,
    hotel_status     TEXT    NOT NULL,
    hotel_reference  TEXT    NOT NULL DEFAULT '',
    car_code         TEXT    NOT NULL,
    car_status       TEXT    NOT NULL,
    car_reference    TEXT    NOT NULL DEFAULT '',
    amount           INTEGER NOT NULL,
    currency         TEXT    NOT NULL,
    payment_status   TEXT    NOT NULL,
    refunded         INTEGER NOT NULL DEFAULT 0,
    ends_at          INTEGER NOT NULL,
    created_at       INTEGER NOT NULL,
    updated_at       INTEGER NOT NULL,
    settled_at       INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO trips VALUES(1,'01MBB1CP2EHXD2QTYYV4VZZ41S',X'6b',X'b79c768a44aae8d0404c11c0c837825c',4,'aborted','hotel_rejected','','parallel','','','aborted','cancelled','','FULL','rejected','','','','',0,'','',0,1830424118350000,1798888118350,1798888118360,1798888118360);
INSERT INTO trips VALUES(2,'01MBB1CP2TR3XTWHMFNY23KZ1N',NULL,NULL,6,'confirmed','','','parallel','Zoë','zoe@example.com','confirmed','booked','SBX-NY23KZ1N-F','H','booked','SBX-NY23KZ1N-H','','','',45000,'EUR','captured',0,7226582400000000,1798888118362,1798888118366,1798888118366);
INSERT INTO trips VALUES(3,'01MBB1CP2ZVR3ATCNC4W53MPBM',NULL,NULL,5,'completed','','','parallel','','','completed','booked','SBX-4W53MPBM-F','H','booked','SBX-4W53MPBM-H','','','',0,'','',0,1798888119367408,1798888118367,1798888119371,1798888118369);
INSERT INTO trips VALUES(4,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ',NULL,NULL,10,'cancelled','customer_cancelled','','parallel','','','cancelled','cancelled','SBX-JBZ0TVRZ-F','H','cancelled','SBX-JBZ0TVRZ-H','','','',45000,'EUR','refunded',45000,1830424119416000,1798888119416,1798888119435,1798888119419);
INSERT INTO trips VALUES(5,'01MBB1CQ3WBSAXD22316D5HN51',NULL,NULL,9,'cancelling','customer_cancelled','hotel: the cancellation was refused: this booking cannot be cancelled','parallel','','','flagged','cancelled','SBX-16D5HN51-F','NOCANCEL','cancelling','SBX-16D5HN51-H','','','',45000,'EUR','captured',0,1830424119420000,1798888119420,1798888119434,1798888119425);
INSERT INTO trips VALUES(6,'01MBB1CQ4CVTS1J6EARCBWGQDB',NULL,NULL,9,'cancelling','customer_cancelled','','parallel','','','refunding','cancelled','SBX-RCBWGQDB-F','H','cancelled','SBX-RCBWGQDB-H','','','',45000,'EUR','refunding',0,1830424119436000,1798888119436,1798888121510,1798888119440);
INSERT INTO trips VALUES(7,'01MBB1CQ4HZ0SGX223JGJCFPJ6',NULL,NULL,6,'cancelling','flight_cancelled','','parallel','','','noticed','cancelling','SBX-JGJCFPJ6-F','H','cancelling','SBX-JGJCFPJ6-H','C','cancelling','SBX-JGJCFPJ6-C',0,'','',0,1830424119441000,1798888119441,1798888121512,1798888119443);
INSERT INTO trips VALUES(8,'01MBB1CQ4KW0GTX52NJE9CJ91F',NULL,NULL,5,'aborting','customer_cancelled','','sequential','','','aborting','booked','SBX-JE9CJ91F-F','H','booked','SBX-JE9CJ91F-H','SILENT','cancelling','',0,'','',0,1830424119443000,1798888119443,1798888121509,0);
INSERT INTO trips VALUES(9,'01MBB1CQ4MVKZTTJEAYGYSVG5F',NULL,NULL,5,'pending','','','parallel','','','capturing','booked','SBX-YGYSVG5F-F','SLOW','booked','SBX-YGYSVG5F-H','','','',45000,'EUR','capturing',0,7226582400000000,1798888119444,1798888121473,0);
INSERT INTO trips VALUES(10,'01MBB1CS53S39AA9T5CNWSYWBJ',NULL,NULL,2,'pending','','','parallel','','','authorizing','waiting','','H','waiting','','','','',45000,'EUR','authorizing',0,7226582400000000,1798888121507,1798888121507,0);
INSERT INTO trips VALUES(11,'01MBB1CS59QBK7R2NSDNCSK2W0',NULL,NULL,2,'pending','','','parallel','','','pending','requested','','SILENT','requested','','','','',0,'','',0,1830424121513000,1798888121513,1798888121513,0);
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-02 11:08:38');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-02 11:08:38');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('flight','01MBB1CS56DF9GZ626RYV00TN4',1798888121510);
INSERT INTO supplier_callbacks VALUES('flight','01MBB1CS57FKQ5NJWJWQQD515R',1798888121511);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-02 11:08:38');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-02 11:08:38');
CREATE TABLE sandbox_bookings (
    id       TEXT   NOT NULL,
    supplier TEXT   NOT NULL,
    code     TEXT   NOT NULL,
    status   TEXT   NOT NULL,
    puts     BIGINT NOT NULL,
    asked_at BIGINT NOT NULL,
    seated   BIGINT NOT NULL,
    PRIMARY KEY (id, supplier)
);
INSERT INTO sandbox_bookings VALUES('01MBB1CP2EHXD2QTYYV4VZZ41S-h','hotel','FULL','rejected',1,1798888118352,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CP2EHXD2QTYYV4VZZ41S-f','flight','aborted','cancelled',1,1798888118352,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CP2TR3XTWHMFNY23KZ1N-f','flight','confirmed','booked',1,1798888118364,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CP2TR3XTWHMFNY23KZ1N-h','hotel','H','booked',1,1798888118364,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CP2ZVR3ATCNC4W53MPBM-h','hotel','H','booked',1,1798888118367,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CP2ZVR3ATCNC4W53MPBM-f','flight','completed','booked',1,1798888118368,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ3RDE3Y9AJTJBZ0TVRZ-f','flight','cancelled','cancelled',1,1798888119418,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ3RDE3Y9AJTJBZ0TVRZ-h','hotel','H','cancelled',1,1798888119418,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ3WBSAXD22316D5HN51-f','flight','flagged','cancelled',1,1798888119423,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ3WBSAXD22316D5HN51-h','hotel','NOCANCEL','booked',1,1798888119423,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4CVTS1J6EARCBWGQDB-f','flight','refunding','cancelled',1,1798888119438,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4CVTS1J6EARCBWGQDB-h','hotel','H','cancelled',1,1798888119438,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4HZ0SGX223JGJCFPJ6-f','flight','noticed','cancelled',1,1798888119441,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4HZ0SGX223JGJCFPJ6-h','hotel','H','cancelled',1,1798888119441,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4HZ0SGX223JGJCFPJ6-c','car','C','booked',1,1798888119442,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4KW0GTX52NJE9CJ91F-f','flight','aborting','booked',1,1798888119444,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4KW0GTX52NJE9CJ91F-h','hotel','H','booked',1,1798888119445,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4MVKZTTJEAYGYSVG5F-f','flight','capturing','booked',1,1798888119446,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4MVKZTTJEAYGYSVG5F-h','hotel','SLOW','booked',1,1798888119446,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CQ4KW0GTX52NJE9CJ91F-c','car','SILENT','pending',1,1798888119447,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CS59QBK7R2NSDNCSK2W0-f','flight','pending','booked',1,1798888121513,0);
INSERT INTO sandbox_bookings VALUES('01MBB1CS59QBK7R2NSDNCSK2W0-h','hotel','SILENT','pending',1,1798888121513,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL,
    refund_id TEXT   NOT NULL,
    refunded  BIGINT NOT NULL
);
INSERT INTO sandbox_payments VALUES('01MBB1CP2TR3XTWHMFNY23KZ1N-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB1CQ3RDE3Y9AJTJBZ0TVRZ-p','captured',45000,'01MBB1CQ3RDE3Y9AJTJBZ0TVRZ-r',45000);
INSERT INTO sandbox_payments VALUES('01MBB1CQ3WBSAXD22316D5HN51-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB1CQ4CVTS1J6EARCBWGQDB-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB1CQ4MVKZTTJEAYGYSVG5F-p','authorized',45000,'',0);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-02 11:08:38');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-02 11:08:38');
CREATE TABLE service_suppliers (
    name TEXT NOT NULL PRIMARY KEY,
    mode TEXT NOT NULL
);
INSERT INTO service_suppliers VALUES('flight','sandbox');
INSERT INTO service_suppliers VALUES('hotel','sandbox');
INSERT INTO service_suppliers VALUES('car','sandbox');
INSERT INTO service_suppliers VALUES('payment','sandbox');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('sagakit_migrations',2);
INSERT INTO sqlite_sequence VALUES('trips_migrations',2);
INSERT INTO sqlite_sequence VALUES('supplier_migrations',2);
INSERT INTO sqlite_sequence VALUES('sandbox_migrations',2);
INSERT INTO sqlite_sequence VALUES('service_migrations',2);
CREATE UNIQUE INDEX sagakit_records_id ON sagakit_records (id, owner);
CREATE INDEX sagakit_records_due ON sagakit_records (owner, due) WHERE due > 0;
CREATE INDEX sagakit_records_failed ON sagakit_records (id, owner) WHERE failures > 0;
CREATE INDEX sagakit_records_flow ON sagakit_records (flow) WHERE flow <> '';
CREATE INDEX sagakit_history_flow ON sagakit_history (flow);
CREATE INDEX sagakit_inbox_at ON sagakit_inbox (at);
CREATE UNIQUE INDEX trips_key ON trips (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX trips_status ON trips (status);
CREATE INDEX trips_flight_code ON trips (flight_code);
CREATE INDEX trips_hotel_code ON trips (hotel_code);
CREATE INDEX trips_attention ON trips (seq) WHERE attention <> '';
CREATE INDEX trips_car_code ON trips (car_code) WHERE car_code <> '';
CREATE INDEX trips_email ON trips (lower(customer_email)) WHERE customer_email <> '';
CREATE INDEX trips_flight_reference ON trips (flight_reference) WHERE flight_reference <> '';
CREATE INDEX trips_hotel_reference ON trips (hotel_reference) WHERE hotel_reference <> '';
CREATE INDEX trips_car_reference ON trips (car_reference) WHERE car_reference <> '';
CREATE INDEX supplier_callbacks_received ON supplier_callbacks (received_at);
CREATE INDEX sandbox_seats ON sandbox_bookings (supplier, code) WHERE seated = 1;
COMMIT;
