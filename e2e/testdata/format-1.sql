PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-02 11:43:47');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-02 11:43:47');
CREATE TABLE sagakit_records (
    seq      INTEGER PRIMARY KEY,
    id       TEXT    NOT NULL,
    owner    TEXT    NOT NULL,
    version  INTEGER NOT NULL,
    turns    INTEGER NOT NULL,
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
INSERT INTO sagakit_records VALUES(1,'01MBB3D27ZREN6CGEV1RCD','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","legs":[{"code":"aborted","status":"cancelled","reference":"SBX-CGEV1RCD-F","seq":2},{"code":"FULL","status":"rejected","rejected":true,"seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(2,'01MBB3D27ZREN6CGEV1RCD','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(3,'01MBB3D27ZREN6CGEV1RCD','hotel',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"heard":"cancelled","closed":true,"disowned":true,"released":true}');
INSERT INTO sagakit_records VALUES(4,'01MBB3D2891FC2HT9T4TEE','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","legs":[{"code":"confirmed","status":"booked","reference":"SBX-HT9T4TEE-F","seq":1},{"code":"H","status":"booked","reference":"SBX-HT9T4TEE-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(5,'01MBB3D2891FC2HT9T4TEE','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(6,'01MBB3D2891FC2HT9T4TEE','flight',2,1,'','','',4952490227979,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(7,'01MBB3D2891FC2HT9T4TEE','hotel',2,1,'','','',4952490227979,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(8,'01MBB3D28FVBDH94CZ0S3C','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","legs":[{"code":"completed","status":"booked","reference":"SBX-94CZ0S3C-F","seq":1},{"code":"H","status":"booked","reference":"SBX-94CZ0S3C-H","seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(9,'01MBB3D28FVBDH94CZ0S3C','flight',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2027-01-02T11:43:48.983066Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(10,'01MBB3D28FVBDH94CZ0S3C','hotel',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2027-01-02T11:43:48.983066Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(11,'01MBB3D39J5HEYZ0BR1G9G','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","legs":[{"code":"cancelled","status":"cancelled","reference":"SBX-Z0BR1G9G-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-Z0BR1G9G-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunded","refunded":45000,"seq":3}},"ended":true}');
INSERT INTO sagakit_records VALUES(12,'01MBB3D39J5HEYZ0BR1G9G','payment',7,3,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":45000}');
INSERT INTO sagakit_records VALUES(13,'01MBB3D39J5HEYZ0BR1G9G','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(14,'01MBB3D39J5HEYZ0BR1G9G','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(15,'01MBB3D39RZD6SW6Y6KWVG','trip',8,0,'','','',1798891129059,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"flagged","status":"cancelled","reference":"SBX-W6Y6KWVG-F","seq":2},{"code":"NOCANCEL","status":"cancelling","reference":"SBX-W6Y6KWVG-H","problem":"the cancellation was refused: this booking cannot be cancelled","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"attention","at":1798891129059}]}');
INSERT INTO sagakit_records VALUES(16,'01MBB3D39RZD6SW6Y6KWVG','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(17,'01MBB3D39RZD6SW6Y6KWVG','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(18,'01MBB3D39RZD6SW6Y6KWVG','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"booked","closed":true,"refused":true}');
INSERT INTO sagakit_records VALUES(19,'01MBB3D3A7HKHE5DYZJP3M','trip',8,0,'','','',1798891131130,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"refunding","status":"cancelled","reference":"SBX-5DYZJP3M-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-5DYZJP3M-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunding","seq":2}},"deadlines":[{"name":"attention","at":1798891131130}]}');
INSERT INTO sagakit_records VALUES(20,'01MBB3D3A7HKHE5DYZJP3M','payment',6,2,'','','',1798890231132,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR","refund":45000,"task":"refund"}');
INSERT INTO sagakit_records VALUES(21,'01MBB3D3A7HKHE5DYZJP3M','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(22,'01MBB3D3A7HKHE5DYZJP3M','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(23,'01MBB3D3A9D6Z6KXXSSZK4','trip',7,0,'','','',1798891131133,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","legs":[{"code":"noticed","status":"cancelled","reference":"SBX-KXXSSZK4-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-KXXSSZK4-H","seq":2},{"code":"C","status":"cancelling","reference":"SBX-KXXSSZK4-C","seq":1}]},"deadlines":[{"name":"attention","at":1798891131133}]}');
INSERT INTO sagakit_records VALUES(24,'01MBB3D3A9D6Z6KXXSSZK4','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(25,'01MBB3D3A9D6Z6KXXSSZK4','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(26,'01MBB3D3A9D6Z6KXXSSZK4','car',3,1,'','','',1798890231133,0,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(27,'01MBB3D3AB4GDTJNGN5570','trip',4,0,'','','',1798891131131,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","sequential":true,"legs":[{"code":"aborting","status":"booked","reference":"SBX-JNGN5570-F","seq":1},{"code":"H","status":"booked","reference":"SBX-JNGN5570-H","seq":1},{"code":"SILENT","status":"cancelling"}]},"deadlines":[{"name":"attention","at":1798891131131}]}');
INSERT INTO sagakit_records VALUES(28,'01MBB3D3AB4GDTJNGN5570','flight',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:43:49.067Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(29,'01MBB3D3AC813H8S8KKQK5','trip',4,0,'','','',4952490229068,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"capturing","status":"booked","reference":"SBX-8S8KKQK5-F","seq":1},{"code":"SLOW","status":"booked","reference":"SBX-8S8KKQK5-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"capturing","seq":1}},"deadlines":[{"name":"booking","at":4952490229068}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}');
INSERT INTO sagakit_records VALUES(30,'01MBB3D3AC813H8S8KKQK5','payment',4,1,'','','',1798890231079,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR","task":"capture"}');
INSERT INTO sagakit_records VALUES(31,'01MBB3D3AB4GDTJNGN5570','hotel',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:43:49.067Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(32,'01MBB3D3AB4GDTJNGN5570','car',91,45,'','','',1798890231131,0,0,0,'','','{"sent":true,"heard":"pending","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(33,'01MBB3D3AC813H8S8KKQK5','flight',2,1,'','','',4952490229071,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(34,'01MBB3D3AC813H8S8KKQK5','hotel',88,44,'','','',4952490231079,0,0,0,'','','{"seq":1,"sent":true,"until":"2199-01-01T00:00:00Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(35,'01MBB3D5AS9WQ0TWMRPY3G','trip',1,0,'','','',4952490231130,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"authorizing","status":"waiting"},{"code":"H","details":{"beds":2},"status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"authorizing"}},"deadlines":[{"name":"booking","at":4952490231130}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(36,'01MBB3D5AS9WQ0TWMRPY3G','payment',2,0,'','','',1798890231130,0,0,0,'','','{"putOpen":true,"amount":45000,"currency":"EUR","token":"card","task":"authorize"}');
INSERT INTO sagakit_records VALUES(37,'01MBB3D5AY7FF7SR84WP61','trip.broadcast',1,0,'01MBB3D5AYSBJGP9TXEWXF','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"code":"NOBODY"}}');
INSERT INTO sagakit_records VALUES(38,'01MBB3D5AZBQ6FY50R9R5F','trip',3,0,'','','',1798890233000,0,0,0,'','','{"state":{"status":"pending","endsAt":"2028-01-02T11:43:51.135Z","legs":[{"code":"pending","status":"booked","reference":"SBX-Y50R9R5F-F","seq":1},{"code":"SILENT","status":"requested"}]},"deadlines":[{"name":"booking","at":1798890233000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}');
INSERT INTO sagakit_records VALUES(39,'01MBB3D5AZBQ6FY50R9R5F','flight',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":"2028-01-02T11:43:51.135Z","heard":"booked"}');
INSERT INTO sagakit_records VALUES(40,'01MBB3D5AZBQ6FY50R9R5F','hotel',2,1,'','','',1798890231146,0,0,0,'','','{"tries":1,"sent":true,"request":{"code":"SILENT"},"until":"2028-01-02T11:43:51.135Z","heard":"pending"}');
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_keys VALUES('trip.flightCode','authorizing',35);
INSERT INTO sagakit_keys VALUES('trip.flightCode','capturing',29);
INSERT INTO sagakit_keys VALUES('trip.flightCode','confirmed',4);
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',38);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',35);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',38);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',29);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBB3D27ZREN6CGEV1RCD',1798890227967,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBB3D27ZREN6CGEV1RCD',1798890227975,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBB3D27ZREN6CGEV1RCD',1798890227975,replace('<	FlightBooked	"SBX-CGEV1RCD-F"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBB3D27ZREN6CGEV1RCD',1798890227976,replace('>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBB3D27ZREN6CGEV1RCD',1798890227976,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBB3D2891FC2HT9T4TEE',1798890227977,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBB3D2891FC2HT9T4TEE',1798890227978,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBB3D2891FC2HT9T4TEE',1798890227979,replace('<	FlightBooked	"SBX-HT9T4TEE-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBB3D2891FC2HT9T4TEE',1798890227979,replace('<	HotelBooked	"SBX-HT9T4TEE-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBB3D2891FC2HT9T4TEE',1798890227982,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBB3D28FVBDH94CZ0S3C',1798890227983,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBB3D28FVBDH94CZ0S3C',1798890227984,replace('<	HotelBooked	"SBX-94CZ0S3C-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBB3D28FVBDH94CZ0S3C',1798890227984,replace('<	FlightBooked	"SBX-94CZ0S3C-F"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBB3D28FVBDH94CZ0S3C',1798890228999,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBB3D39J5HEYZ0BR1G9G',1798890229042,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBB3D39J5HEYZ0BR1G9G',1798890229043,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBB3D39J5HEYZ0BR1G9G',1798890229047,replace('<	HotelBooked	"SBX-Z0BR1G9G-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBB3D39J5HEYZ0BR1G9G',1798890229047,replace('<	FlightBooked	"SBX-Z0BR1G9G-F"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBB3D39J5HEYZ0BR1G9G',1798890229048,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBB3D39RZD6SW6Y6KWVG',1798890229048,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBB3D39RZD6SW6Y6KWVG',1798890229049,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBB3D39RZD6SW6Y6KWVG',1798890229050,replace('<	FlightBooked	"SBX-W6Y6KWVG-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBB3D39RZD6SW6Y6KWVG',1798890229051,replace('<	HotelBooked	"SBX-W6Y6KWVG-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBB3D39RZD6SW6Y6KWVG',1798890229052,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBB3D39J5HEYZ0BR1G9G',1798890229052,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBB3D39J5HEYZ0BR1G9G',1798890229054,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBB3D39RZD6SW6Y6KWVG',1798890229059,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBB3D39J5HEYZ0BR1G9G',1798890229059,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBB3D39RZD6SW6Y6KWVG',1798890229060,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBB3D39RZD6SW6Y6KWVG',1798890229060,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBB3D39J5HEYZ0BR1G9G',1798890229060,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBB3D3A7HKHE5DYZJP3M',1798890229063,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBB3D3A7HKHE5DYZJP3M',1798890229063,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBB3D3A7HKHE5DYZJP3M',1798890229064,replace('<	HotelBooked	"SBX-5DYZJP3M-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBB3D3A7HKHE5DYZJP3M',1798890229064,replace('<	FlightBooked	"SBX-5DYZJP3M-F"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBB3D3A7HKHE5DYZJP3M',1798890229065,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBB3D3A9D6Z6KXXSSZK4',1798890229065,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBB3D3A9D6Z6KXXSSZK4',1798890229066,replace('<	HotelBooked	"SBX-KXXSSZK4-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBB3D3A9D6Z6KXXSSZK4',1798890229066,replace('<	FlightBooked	"SBX-KXXSSZK4-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBB3D3A9D6Z6KXXSSZK4',1798890229066,replace('<	CarBooked	"SBX-KXXSSZK4-C"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBB3D3AB4GDTJNGN5570',1798890229067,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBB3D3AC813H8S8KKQK5',1798890229068,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBB3D3AB4GDTJNGN5570',1798890229068,replace('<	FlightBooked	"SBX-JNGN5570-F"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBB3D3AB4GDTJNGN5570',1798890229069,replace('<	HotelBooked	"SBX-JNGN5570-H"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBB3D3AC813H8S8KKQK5',1798890229070,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBB3D3AC813H8S8KKQK5',1798890229071,replace('<	FlightBooked	"SBX-8S8KKQK5-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBB3D3AC813H8S8KKQK5',1798890231079,replace('<	HotelBooked	"SBX-8S8KKQK5-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBB3D5AS9WQ0TWMRPY3G',1798890231130,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBB3D3A7HKHE5DYZJP3M',1798890231130,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBB3D3AB4GDTJNGN5570',1798890231131,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBB3D3A7HKHE5DYZJP3M',1798890231132,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBB3D3A7HKHE5DYZJP3M',1798890231132,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBB3D5AWHSR6ZFB3CF3T',1798890231132,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBB3D3A9D6Z6KXXSSZK4',1798890231133,replace('<	FlightWithdrawn	"noticed"\n>	CancelCar\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBB3D5AYSBJGP9TXEWXF',1798890231134,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBB3D3A9D6Z6KXXSSZK4',1798890231135,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBB3D5AZBQ6FY50R9R5F',1798890231135,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBB3D3A9D6Z6KXXSSZK4',1798890231135,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBB3D5AZBQ6FY50R9R5F',1798890231136,replace('operator	MoveTripDeadline	"to 2027-01-02T11:43:53Z"\n<	TripDeadlineMoved\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(60,'01MBB3D5AZBQ6FY50R9R5F',1798890231136,replace('<	FlightBooked	"SBX-Y50R9R5F-F"\n>	UpdateTrip\n','\n',char(10)));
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
INSERT INTO sagakit_database VALUES('db9ef2b5a4291d26');
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-02 11:43:47');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-02 11:43:47');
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
INSERT INTO trips VALUES(1,'01MBB3D27ZREN6CGEV1RCD',X'6b',X'b79c768a44aae8d0404c11c0c837825c',5,'aborted','hotel_rejected','','parallel','','','aborted','cancelled','SBX-CGEV1RCD-F','FULL','rejected','','','','',0,'','',0,1830426227967000,1798890227967,1798890227976,1798890227976);
INSERT INTO trips VALUES(2,'01MBB3D2891FC2HT9T4TEE',NULL,NULL,6,'confirmed','','','parallel','Zoë','zoe@example.com','confirmed','booked','SBX-HT9T4TEE-F','H','booked','SBX-HT9T4TEE-H','','','',45000,'EUR','captured',0,7226582400000000,1798890227977,1798890227982,1798890227982);
INSERT INTO trips VALUES(3,'01MBB3D28FVBDH94CZ0S3C',NULL,NULL,5,'completed','','','parallel','','','completed','booked','SBX-94CZ0S3C-F','H','booked','SBX-94CZ0S3C-H','','','',0,'','',0,1798890228983066,1798890227983,1798890228999,1798890227984);
INSERT INTO trips VALUES(4,'01MBB3D39J5HEYZ0BR1G9G',NULL,NULL,10,'cancelled','customer_cancelled','','parallel','','','cancelled','cancelled','SBX-Z0BR1G9G-F','H','cancelled','SBX-Z0BR1G9G-H','','','',45000,'EUR','refunded',45000,1830426229042000,1798890229042,1798890229060,1798890229048);
INSERT INTO trips VALUES(5,'01MBB3D39RZD6SW6Y6KWVG',NULL,NULL,9,'cancelling','customer_cancelled','hotel: the cancellation was refused: this booking cannot be cancelled','parallel','','','flagged','cancelled','SBX-W6Y6KWVG-F','NOCANCEL','cancelling','SBX-W6Y6KWVG-H','','','',45000,'EUR','captured',0,1830426229048000,1798890229048,1798890229060,1798890229052);
INSERT INTO trips VALUES(6,'01MBB3D3A7HKHE5DYZJP3M',NULL,NULL,9,'cancelling','customer_cancelled','','parallel','','','refunding','cancelled','SBX-5DYZJP3M-F','H','cancelled','SBX-5DYZJP3M-H','','','',45000,'EUR','refunding',0,1830426229063000,1798890229063,1798890231132,1798890229065);
INSERT INTO trips VALUES(7,'01MBB3D3A9D6Z6KXXSSZK4',NULL,NULL,8,'cancelling','flight_cancelled','','parallel','','','noticed','cancelled','SBX-KXXSSZK4-F','H','cancelled','SBX-KXXSSZK4-H','C','cancelling','SBX-KXXSSZK4-C',0,'','',0,1830426229065000,1798890229065,1798890231135,1798890229066);
INSERT INTO trips VALUES(8,'01MBB3D3AB4GDTJNGN5570',NULL,NULL,5,'aborting','customer_cancelled','','sequential','','','aborting','booked','SBX-JNGN5570-F','H','booked','SBX-JNGN5570-H','SILENT','cancelling','',0,'','',0,1830426229067000,1798890229067,1798890231131,0);
INSERT INTO trips VALUES(9,'01MBB3D3AC813H8S8KKQK5',NULL,NULL,5,'pending','','','parallel','','','capturing','booked','SBX-8S8KKQK5-F','SLOW','booked','SBX-8S8KKQK5-H','','','',45000,'EUR','capturing',0,7226582400000000,1798890229068,1798890231079,0);
INSERT INTO trips VALUES(10,'01MBB3D5AS9WQ0TWMRPY3G',NULL,NULL,2,'pending','','','parallel','','','authorizing','waiting','','H','waiting','','','','',45000,'EUR','authorizing',0,7226582400000000,1798890231130,1798890231130,0);
INSERT INTO trips VALUES(11,'01MBB3D5AZBQ6FY50R9R5F',NULL,NULL,3,'pending','','','parallel','','','pending','booked','SBX-Y50R9R5F-F','SILENT','requested','','','','',0,'','',0,1830426231135000,1798890231135,1798890231136,0);
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-02 11:43:47');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-02 11:43:47');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('flight','01MBB3D5AWGA5W7H578HDC',1798890231132);
INSERT INTO supplier_callbacks VALUES('flight','01MBB3D5AYYSS9GKMZQTVR',1798890231134);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-02 11:43:47');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-02 11:43:47');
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
INSERT INTO sandbox_bookings VALUES('01MBB3D27ZREN6CGEV1RCD-f','flight','aborted','cancelled',1,1798890227974,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D27ZREN6CGEV1RCD-h','hotel','FULL','rejected',1,1798890227974,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D2891FC2HT9T4TEE-f','flight','confirmed','booked',1,1798890227978,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D2891FC2HT9T4TEE-h','hotel','H','booked',1,1798890227978,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D28FVBDH94CZ0S3C-h','hotel','H','booked',1,1798890227983,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D28FVBDH94CZ0S3C-f','flight','completed','booked',1,1798890227983,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D39J5HEYZ0BR1G9G-h','hotel','H','cancelled',1,1798890229046,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D39J5HEYZ0BR1G9G-f','flight','cancelled','cancelled',1,1798890229046,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D39RZD6SW6Y6KWVG-f','flight','flagged','cancelled',1,1798890229049,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D39RZD6SW6Y6KWVG-h','hotel','NOCANCEL','booked',1,1798890229049,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3A7HKHE5DYZJP3M-f','flight','refunding','cancelled',1,1798890229064,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3A7HKHE5DYZJP3M-h','hotel','H','cancelled',1,1798890229064,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3A9D6Z6KXXSSZK4-h','hotel','H','cancelled',1,1798890229066,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3A9D6Z6KXXSSZK4-f','flight','noticed','cancelled',1,1798890229066,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3A9D6Z6KXXSSZK4-c','car','C','booked',1,1798890229066,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3AB4GDTJNGN5570-f','flight','aborting','booked',1,1798890229067,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3AB4GDTJNGN5570-h','hotel','H','booked',1,1798890229068,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3AB4GDTJNGN5570-c','car','SILENT','pending',1,1798890229070,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3AC813H8S8KKQK5-f','flight','capturing','booked',1,1798890229070,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D3AC813H8S8KKQK5-h','hotel','SLOW','booked',1,1798890229070,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D5AZBQ6FY50R9R5F-h','hotel','SILENT','pending',1,1798890231135,0);
INSERT INTO sandbox_bookings VALUES('01MBB3D5AZBQ6FY50R9R5F-f','flight','pending','booked',1,1798890231135,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL,
    refund_id TEXT   NOT NULL,
    refunded  BIGINT NOT NULL
);
INSERT INTO sandbox_payments VALUES('01MBB3D2891FC2HT9T4TEE-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB3D39J5HEYZ0BR1G9G-p','captured',45000,'01MBB3D39J5HEYZ0BR1G9G-r',45000);
INSERT INTO sandbox_payments VALUES('01MBB3D39RZD6SW6Y6KWVG-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB3D3A7HKHE5DYZJP3M-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB3D3AC813H8S8KKQK5-p','authorized',45000,'',0);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-02 11:43:47');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-02 11:43:47');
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
