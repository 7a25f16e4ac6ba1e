PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-02 11:38:20');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-02 11:38:20');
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
INSERT INTO sagakit_records VALUES(1,'01MBB3321K6Q92KTZ42MFQ','trip',4,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","legs":[{"code":"aborted","status":"cancelled","reference":"SBX-KTZ42MFQ-F","seq":2},{"code":"FULL","status":"rejected","rejected":true,"seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(2,'01MBB3321K6Q92KTZ42MFQ','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(3,'01MBB3321K6Q92KTZ42MFQ','hotel',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"heard":"cancelled","closed":true,"disowned":true,"released":true}');
INSERT INTO sagakit_records VALUES(4,'01MBB3321PRGY0BQADAH8B','trip',5,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","legs":[{"code":"confirmed","status":"booked","reference":"SBX-BQADAH8B-F","seq":1},{"code":"H","status":"booked","reference":"SBX-BQADAH8B-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(5,'01MBB3321PRGY0BQADAH8B','payment',5,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(6,'01MBB3321PRGY0BQADAH8B','flight',2,'','','',4952489900087,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(7,'01MBB3321PRGY0BQADAH8B','hotel',2,'','','',4952489900087,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(8,'01MBB3321SGA4ATKQXWMD6','trip',5,'','','',0,0,0,0,'','','{"state":{"status":"completed","legs":[{"code":"completed","status":"booked","reference":"SBX-TKQXWMD6-F","seq":1},{"code":"H","status":"booked","reference":"SBX-TKQXWMD6-H","seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(9,'01MBB3321SGA4ATKQXWMD6','flight',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2027-01-02T11:38:21.089044Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(10,'01MBB3321SGA4ATKQXWMD6','hotel',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2027-01-02T11:38:21.089044Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(11,'01MBB333293TRWC83DS20P','trip',9,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","legs":[{"code":"cancelled","status":"cancelled","reference":"SBX-C83DS20P-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-C83DS20P-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunded","refunded":45000,"seq":3}},"ended":true}');
INSERT INTO sagakit_records VALUES(12,'01MBB333293TRWC83DS20P','payment',7,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":45000}');
INSERT INTO sagakit_records VALUES(13,'01MBB333293TRWC83DS20P','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(14,'01MBB333293TRWC83DS20P','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(15,'01MBB3332CTBYEZ77F8XS0','trip',8,'','','',1798890801135,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"flagged","status":"cancelled","reference":"SBX-Z77F8XS0-F","seq":2},{"code":"NOCANCEL","status":"cancelling","reference":"SBX-Z77F8XS0-H","problem":"the cancellation was refused: this booking cannot be cancelled","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"attention","at":1798890801135}]}');
INSERT INTO sagakit_records VALUES(16,'01MBB3332CTBYEZ77F8XS0','payment',5,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(17,'01MBB3332CTBYEZ77F8XS0','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(18,'01MBB3332CTBYEZ77F8XS0','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"booked","closed":true,"refused":true}');
INSERT INTO sagakit_records VALUES(19,'01MBB3332K8DBEDF02ERRM','trip',8,'','','',1798890803198,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"refunding","status":"cancelled","reference":"SBX-DF02ERRM-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-DF02ERRM-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunding","seq":2}},"deadlines":[{"name":"attention","at":1798890803198}]}');
INSERT INTO sagakit_records VALUES(20,'01MBB3332K8DBEDF02ERRM','payment',6,'','','',1798889903199,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR","refund":45000,"task":"refund"}');
INSERT INTO sagakit_records VALUES(21,'01MBB3332K8DBEDF02ERRM','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(22,'01MBB3332K8DBEDF02ERRM','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(23,'01MBB3332NPQ2X6ESXRN0G','trip',7,'','','',1798890803201,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","legs":[{"code":"noticed","status":"cancelled","reference":"SBX-6ESXRN0G-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-6ESXRN0G-H","seq":2},{"code":"C","status":"cancelling","reference":"SBX-6ESXRN0G-C","seq":1}]},"deadlines":[{"name":"attention","at":1798890803201}]}');
INSERT INTO sagakit_records VALUES(24,'01MBB3332NPQ2X6ESXRN0G','flight',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(25,'01MBB3332NPQ2X6ESXRN0G','hotel',4,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(26,'01MBB3332NPQ2X6ESXRN0G','car',3,'','','',1798889903201,0,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(27,'01MBB3332QB56JEPQ5JB3J','trip',4,'','','',1798890803199,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","sequential":true,"legs":[{"code":"aborting","status":"booked","reference":"SBX-EPQ5JB3J-F","seq":1},{"code":"H","status":"booked","reference":"SBX-EPQ5JB3J-H","seq":1},{"code":"SILENT","status":"cancelling"}]},"deadlines":[{"name":"attention","at":1798890803199}]}');
INSERT INTO sagakit_records VALUES(28,'01MBB3332QB56JEPQ5JB3J','flight',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:38:21.143Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(29,'01MBB3332QY4114RQC2D5P','trip',4,'','','',4952489901144,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"capturing","status":"booked","reference":"SBX-4RQC2D5P-F","seq":1},{"code":"SLOW","status":"booked","reference":"SBX-4RQC2D5P-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"capturing","seq":1}},"deadlines":[{"name":"booking","at":4952489901144}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}');
INSERT INTO sagakit_records VALUES(30,'01MBB3332QY4114RQC2D5P','payment',4,'','','',1798889903169,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR","task":"capture"}');
INSERT INTO sagakit_records VALUES(31,'01MBB3332QB56JEPQ5JB3J','hotel',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:38:21.143Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(32,'01MBB3332QY4114RQC2D5P','flight',2,'','','',4952489901145,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(33,'01MBB3332QY4114RQC2D5P','hotel',100,'','','',4952489903169,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(34,'01MBB3332QB56JEPQ5JB3J','car',101,'','','',1798889903199,0,0,0,'','','{"sent":true,"heard":"pending","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(35,'01MBB3352Y3QGMHV87DBC3','trip',1,'','','',4952489903198,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"authorizing","status":"waiting"},{"code":"H","details":{"beds":2},"status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"authorizing"}},"deadlines":[{"name":"booking","at":4952489903198}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(36,'01MBB3352Y3QGMHV87DBC3','payment',2,'','','',1798889903198,0,0,0,'','','{"putOpen":true,"amount":45000,"currency":"EUR","token":"card","task":"authorize"}');
INSERT INTO sagakit_records VALUES(39,'01MBB335304DGF9MY10XKK','trip.broadcast',1,'01MBB33530AX293XCWYRXE','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"code":"NOBODY"}}');
INSERT INTO sagakit_records VALUES(40,'01MBB33531JW4P4G2GGVGJ','trip',3,'','','',1798889905000,0,0,0,'','','{"state":{"status":"pending","endsAt":"2028-01-02T11:38:23.201Z","legs":[{"code":"pending","status":"booked","reference":"SBX-4G2GGVGJ-F","seq":1},{"code":"SILENT","status":"requested"}]},"deadlines":[{"name":"booking","at":1798889905000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}');
INSERT INTO sagakit_records VALUES(41,'01MBB33531JW4P4G2GGVGJ','flight',2,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:38:23.201Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(42,'01MBB33531JW4P4G2GGVGJ','hotel',2,'','','',1798889903212,0,0,0,'','','{"tries":1,"sent":true,"request":{"code":"SILENT"},"until":"2028-01-02T11:38:23.201Z","heard":"pending"}');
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
INSERT INTO sagakit_history VALUES(1,'01MBB3321K6Q92KTZ42MFQ',1798889900083,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBB3321K6Q92KTZ42MFQ',1798889900084,replace('<	FlightBooked	"SBX-KTZ42MFQ-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBB3321K6Q92KTZ42MFQ',1798889900085,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBB3321K6Q92KTZ42MFQ',1798889900085,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBB3321PRGY0BQADAH8B',1798889900086,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBB3321PRGY0BQADAH8B',1798889900087,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBB3321PRGY0BQADAH8B',1798889900087,replace('<	FlightBooked	"SBX-BQADAH8B-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBB3321PRGY0BQADAH8B',1798889900087,replace('<	HotelBooked	"SBX-BQADAH8B-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBB3321PRGY0BQADAH8B',1798889900088,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBB3321SGA4ATKQXWMD6',1798889900089,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBB3321SGA4ATKQXWMD6',1798889900089,replace('<	FlightBooked	"SBX-TKQXWMD6-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBB3321SGA4ATKQXWMD6',1798889900090,replace('<	HotelBooked	"SBX-TKQXWMD6-H"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBB3321SGA4ATKQXWMD6',1798889901093,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBB333293TRWC83DS20P',1798889901129,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBB333293TRWC83DS20P',1798889901130,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBB333293TRWC83DS20P',1798889901131,replace('<	FlightBooked	"SBX-C83DS20P-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBB333293TRWC83DS20P',1798889901131,replace('<	HotelBooked	"SBX-C83DS20P-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBB333293TRWC83DS20P',1798889901132,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBB3332CTBYEZ77F8XS0',1798889901132,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBB3332CTBYEZ77F8XS0',1798889901133,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBB3332CTBYEZ77F8XS0',1798889901134,replace('<	FlightBooked	"SBX-Z77F8XS0-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBB3332CTBYEZ77F8XS0',1798889901134,replace('<	HotelBooked	"SBX-Z77F8XS0-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBB3332CTBYEZ77F8XS0',1798889901134,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBB333293TRWC83DS20P',1798889901135,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBB3332CTBYEZ77F8XS0',1798889901135,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBB333293TRWC83DS20P',1798889901136,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBB333293TRWC83DS20P',1798889901136,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBB3332CTBYEZ77F8XS0',1798889901136,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBB3332CTBYEZ77F8XS0',1798889901137,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBB333293TRWC83DS20P',1798889901137,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBB3332K8DBEDF02ERRM',1798889901139,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBB3332K8DBEDF02ERRM',1798889901139,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBB3332K8DBEDF02ERRM',1798889901140,replace('<	HotelBooked	"SBX-DF02ERRM-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBB3332K8DBEDF02ERRM',1798889901140,replace('<	FlightBooked	"SBX-DF02ERRM-F"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBB3332K8DBEDF02ERRM',1798889901140,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBB3332NPQ2X6ESXRN0G',1798889901141,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBB3332NPQ2X6ESXRN0G',1798889901142,replace('<	CarBooked	"SBX-6ESXRN0G-C"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBB3332NPQ2X6ESXRN0G',1798889901142,replace('<	HotelBooked	"SBX-6ESXRN0G-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBB3332NPQ2X6ESXRN0G',1798889901142,replace('<	FlightBooked	"SBX-6ESXRN0G-F"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBB3332QB56JEPQ5JB3J',1798889901143,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBB3332QY4114RQC2D5P',1798889901144,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBB3332QB56JEPQ5JB3J',1798889901144,replace('<	FlightBooked	"SBX-EPQ5JB3J-F"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBB3332QY4114RQC2D5P',1798889901144,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBB3332QB56JEPQ5JB3J',1798889901145,replace('<	HotelBooked	"SBX-EPQ5JB3J-H"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBB3332QY4114RQC2D5P',1798889901145,replace('<	FlightBooked	"SBX-4RQC2D5P-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBB3332QY4114RQC2D5P',1798889903169,replace('<	HotelBooked	"SBX-4RQC2D5P-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBB3352Y3QGMHV87DBC3',1798889903198,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBB3332K8DBEDF02ERRM',1798889903198,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBB3332QB56JEPQ5JB3J',1798889903199,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBB3332K8DBEDF02ERRM',1798889903199,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBB3332K8DBEDF02ERRM',1798889903199,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBB33530R7BVJAZWQR98',1798889903200,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBB33530AX293XCWYRXE',1798889903200,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBB3332NPQ2X6ESXRN0G',1798889903201,replace('<	FlightWithdrawn	"noticed"\n>	CancelCar\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBB33531JW4P4G2GGVGJ',1798889903201,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBB3332NPQ2X6ESXRN0G',1798889903201,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBB3332NPQ2X6ESXRN0G',1798889903201,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBB33531JW4P4G2GGVGJ',1798889903202,replace('operator	MoveTripDeadline	"to 2027-01-02T11:38:25Z"\n<	TripDeadlineMoved\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBB33531JW4P4G2GGVGJ',1798889903202,replace('<	FlightBooked	"SBX-4G2GGVGJ-F"\n>	UpdateTrip\n','\n',char(10)));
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
INSERT INTO sagakit_database VALUES('6d16ae59aeb57668');
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-02 11:38:20');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-02 11:38:20');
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
INSERT INTO trips VALUES(1,'01MBB3321K6Q92KTZ42MFQ',X'6b',X'b79c768a44aae8d0404c11c0c837825c',5,'aborted','hotel_rejected','','parallel','','','aborted','cancelled','SBX-KTZ42MFQ-F','FULL','rejected','','','','',0,'','',0,1830425900083000,1798889900083,1798889900085,1798889900085);
INSERT INTO trips VALUES(2,'01MBB3321PRGY0BQADAH8B',NULL,NULL,6,'confirmed','','','parallel','Zoë','zoe@example.com','confirmed','booked','SBX-BQADAH8B-F','H','booked','SBX-BQADAH8B-H','','','',45000,'EUR','captured',0,7226582400000000,1798889900086,1798889900088,1798889900088);
INSERT INTO trips VALUES(3,'01MBB3321SGA4ATKQXWMD6',NULL,NULL,5,'completed','','','parallel','','','completed','booked','SBX-TKQXWMD6-F','H','booked','SBX-TKQXWMD6-H','','','',0,'','',0,1798889901089044,1798889900089,1798889901093,1798889900090);
INSERT INTO trips VALUES(4,'01MBB333293TRWC83DS20P',NULL,NULL,10,'cancelled','customer_cancelled','','parallel','','','cancelled','cancelled','SBX-C83DS20P-F','H','cancelled','SBX-C83DS20P-H','','','',45000,'EUR','refunded',45000,1830425901129000,1798889901129,1798889901137,1798889901132);
INSERT INTO trips VALUES(5,'01MBB3332CTBYEZ77F8XS0',NULL,NULL,9,'cancelling','customer_cancelled','hotel: the cancellation was refused: this booking cannot be cancelled','parallel','','','flagged','cancelled','SBX-Z77F8XS0-F','NOCANCEL','cancelling','SBX-Z77F8XS0-H','','','',45000,'EUR','captured',0,1830425901132000,1798889901132,1798889901137,1798889901134);
INSERT INTO trips VALUES(6,'01MBB3332K8DBEDF02ERRM',NULL,NULL,9,'cancelling','customer_cancelled','','parallel','','','refunding','cancelled','SBX-DF02ERRM-F','H','cancelled','SBX-DF02ERRM-H','','','',45000,'EUR','refunding',0,1830425901139000,1798889901139,1798889903199,1798889901140);
INSERT INTO trips VALUES(7,'01MBB3332NPQ2X6ESXRN0G',NULL,NULL,8,'cancelling','flight_cancelled','','parallel','','','noticed','cancelled','SBX-6ESXRN0G-F','H','cancelled','SBX-6ESXRN0G-H','C','cancelling','SBX-6ESXRN0G-C',0,'','',0,1830425901141000,1798889901141,1798889903201,1798889901142);
INSERT INTO trips VALUES(8,'01MBB3332QB56JEPQ5JB3J',NULL,NULL,5,'aborting','customer_cancelled','','sequential','','','aborting','booked','SBX-EPQ5JB3J-F','H','booked','SBX-EPQ5JB3J-H','SILENT','cancelling','',0,'','',0,1830425901143000,1798889901143,1798889903199,0);
INSERT INTO trips VALUES(9,'01MBB3332QY4114RQC2D5P',NULL,NULL,5,'pending','','','parallel','','','capturing','booked','SBX-4RQC2D5P-F','SLOW','booked','SBX-4RQC2D5P-H','','','',45000,'EUR','capturing',0,7226582400000000,1798889901144,1798889903169,0);
INSERT INTO trips VALUES(10,'01MBB3352Y3QGMHV87DBC3',NULL,NULL,2,'pending','','','parallel','','','authorizing','waiting','','H','waiting','','','','',45000,'EUR','authorizing',0,7226582400000000,1798889903198,1798889903198,0);
INSERT INTO trips VALUES(11,'01MBB33531JW4P4G2GGVGJ',NULL,NULL,3,'pending','','','parallel','','','pending','booked','SBX-4G2GGVGJ-F','SILENT','requested','','','','',0,'','',0,1830425903201000,1798889903201,1798889903202,0);
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-02 11:38:20');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-02 11:38:20');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('flight','01MBB3353031PM1SXVGVZ1',1798889903200);
INSERT INTO supplier_callbacks VALUES('flight','01MBB33530JPX4SCT844N8',1798889903200);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-02 11:38:20');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-02 11:38:20');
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
INSERT INTO sandbox_bookings VALUES('01MBB3321K6Q92KTZ42MFQ-f','flight','aborted','cancelled',1,1798889900084,0);
INSERT INTO sandbox_bookings VALUES('01MBB3321K6Q92KTZ42MFQ-h','hotel','FULL','rejected',1,1798889900084,0);
INSERT INTO sandbox_bookings VALUES('01MBB3321PRGY0BQADAH8B-f','flight','confirmed','booked',1,1798889900087,0);
INSERT INTO sandbox_bookings VALUES('01MBB3321PRGY0BQADAH8B-h','hotel','H','booked',1,1798889900087,0);
INSERT INTO sandbox_bookings VALUES('01MBB3321SGA4ATKQXWMD6-f','flight','completed','booked',1,1798889900089,0);
INSERT INTO sandbox_bookings VALUES('01MBB3321SGA4ATKQXWMD6-h','hotel','H','booked',1,1798889900089,0);
INSERT INTO sandbox_bookings VALUES('01MBB333293TRWC83DS20P-f','flight','cancelled','cancelled',1,1798889901131,0);
INSERT INTO sandbox_bookings VALUES('01MBB333293TRWC83DS20P-h','hotel','H','cancelled',1,1798889901131,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332CTBYEZ77F8XS0-f','flight','flagged','cancelled',1,1798889901133,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332CTBYEZ77F8XS0-h','hotel','NOCANCEL','booked',1,1798889901133,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332K8DBEDF02ERRM-f','flight','refunding','cancelled',1,1798889901140,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332K8DBEDF02ERRM-h','hotel','H','cancelled',1,1798889901140,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332NPQ2X6ESXRN0G-f','flight','noticed','cancelled',1,1798889901142,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332NPQ2X6ESXRN0G-h','hotel','H','cancelled',1,1798889901142,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332NPQ2X6ESXRN0G-c','car','C','booked',1,1798889901142,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332QB56JEPQ5JB3J-f','flight','aborting','booked',1,1798889901143,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332QB56JEPQ5JB3J-h','hotel','H','booked',1,1798889901144,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332QY4114RQC2D5P-h','hotel','SLOW','booked',1,1798889901145,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332QY4114RQC2D5P-f','flight','capturing','booked',1,1798889901145,0);
INSERT INTO sandbox_bookings VALUES('01MBB3332QB56JEPQ5JB3J-c','car','SILENT','pending',1,1798889901145,0);
INSERT INTO sandbox_bookings VALUES('01MBB33531JW4P4G2GGVGJ-f','flight','pending','booked',1,1798889903202,0);
INSERT INTO sandbox_bookings VALUES('01MBB33531JW4P4G2GGVGJ-h','hotel','SILENT','pending',1,1798889903202,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL,
    refund_id TEXT   NOT NULL,
    refunded  BIGINT NOT NULL
);
INSERT INTO sandbox_payments VALUES('01MBB3321PRGY0BQADAH8B-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB333293TRWC83DS20P-p','captured',45000,'01MBB333293TRWC83DS20P-r',45000);
INSERT INTO sandbox_payments VALUES('01MBB3332CTBYEZ77F8XS0-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB3332K8DBEDF02ERRM-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB3332QY4114RQC2D5P-p','authorized',45000,'',0);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-02 11:38:20');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-02 11:38:20');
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
