PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-02 13:35:30');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-02 13:35:30');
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
INSERT INTO sagakit_records VALUES(1,'01MBB9SM2SG9FS8DA2D9C5','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","legs":[{"code":"aborted","status":"cancelled","reference":"SBX-8DA2D9C5-F","seq":2},{"code":"FULL","status":"rejected","rejected":true,"seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(2,'01MBB9SM2SG9FS8DA2D9C5','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(3,'01MBB9SM2SG9FS8DA2D9C5','hotel',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"heard":"cancelled","closed":true,"disowned":true,"released":true}');
INSERT INTO sagakit_records VALUES(4,'01MBB9SM2WQFZ8WR9HN01W','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","legs":[{"code":"confirmed","status":"booked","reference":"SBX-WR9HN01W-F","seq":1},{"code":"H","status":"booked","reference":"SBX-WR9HN01W-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(5,'01MBB9SM2WQFZ8WR9HN01W','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(6,'01MBB9SM2WQFZ8WR9HN01W','flight',2,1,'','','',4952496930909,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(7,'01MBB9SM2WQFZ8WR9HN01W','hotel',2,1,'','','',4952496930909,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(8,'01MBB9SM2Y3CNFZ8KNE4KN','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","legs":[{"code":"completed","status":"booked","reference":"SBX-Z8KNE4KN-F","seq":1},{"code":"H","status":"booked","reference":"SBX-Z8KNE4KN-H","seq":1}]},"ended":true}');
INSERT INTO sagakit_records VALUES(9,'01MBB9SM2Y3CNFZ8KNE4KN','flight',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":1798896931,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(10,'01MBB9SM2Y3CNFZ8KNE4KN','hotel',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":1798896931,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(11,'01MBB9SN3C3X3BW8Q32ENC','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","legs":[{"code":"cancelled","status":"cancelled","reference":"SBX-W8Q32ENC-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-W8Q32ENC-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunded","refunded":45000,"seq":3}},"ended":true}');
INSERT INTO sagakit_records VALUES(12,'01MBB9SN3C3X3BW8Q32ENC','payment',7,3,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":45000}');
INSERT INTO sagakit_records VALUES(13,'01MBB9SN3C3X3BW8Q32ENC','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(14,'01MBB9SN3C3X3BW8Q32ENC','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(15,'01MBB9SN3EFW33CYDZ20YQ','trip',8,0,'','','',1798897831954,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"flagged","status":"cancelled","reference":"SBX-CYDZ20YQ-F","seq":2},{"code":"NOCANCEL","status":"cancelling","reference":"SBX-CYDZ20YQ-H","problem":"the cancellation was refused: this booking cannot be cancelled","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"attention","at":1798897831954}]}');
INSERT INTO sagakit_records VALUES(16,'01MBB9SN3EFW33CYDZ20YQ','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO sagakit_records VALUES(17,'01MBB9SN3EFW33CYDZ20YQ','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(18,'01MBB9SN3EFW33CYDZ20YQ','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"booked","closed":true,"refused":true}');
INSERT INTO sagakit_records VALUES(19,'01MBB9SN3N37ZGYQ1VKKRB','trip',8,0,'','','',1798897834013,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"refunding","status":"cancelled","reference":"SBX-YQ1VKKRB-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-YQ1VKKRB-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunding","seq":2}},"deadlines":[{"name":"attention","at":1798897834013}]}');
INSERT INTO sagakit_records VALUES(20,'01MBB9SN3N37ZGYQ1VKKRB','payment',6,2,'','','',1798896934014,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR","refund":45000,"task":"refund"}');
INSERT INTO sagakit_records VALUES(21,'01MBB9SN3N37ZGYQ1VKKRB','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(22,'01MBB9SN3N37ZGYQ1VKKRB','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(23,'01MBB9SN3Q5F9TFXK732X4','trip',7,0,'','','',1798897834016,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","legs":[{"code":"noticed","status":"cancelled","reference":"SBX-FXK732X4-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-FXK732X4-H","seq":2},{"code":"C","status":"cancelling","reference":"SBX-FXK732X4-C","seq":1}]},"deadlines":[{"name":"attention","at":1798897834016}]}');
INSERT INTO sagakit_records VALUES(24,'01MBB9SN3Q5F9TFXK732X4','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(25,'01MBB9SN3Q5F9TFXK732X4','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO sagakit_records VALUES(26,'01MBB9SN3Q5F9TFXK732X4','car',3,1,'','','',1798896934016,0,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(27,'01MBB9SN3RH1QW1MT5NBMS','trip',4,0,'','','',1798897834014,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","sequential":true,"legs":[{"code":"aborting","status":"booked","reference":"SBX-1MT5NBMS-F","seq":1},{"code":"H","status":"booked","reference":"SBX-1MT5NBMS-H","seq":1},{"code":"SILENT","status":"cancelling"}]},"deadlines":[{"name":"attention","at":1798897834014}]}');
INSERT INTO sagakit_records VALUES(28,'01MBB9SN3RH1QW1MT5NBMS','flight',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":1830432931,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(29,'01MBB9SN3SMTB4VQP3M03K','trip',4,0,'','','',4952496931961,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"capturing","status":"booked","reference":"SBX-VQP3M03K-F","seq":1},{"code":"SLOW","status":"booked","reference":"SBX-VQP3M03K-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"capturing","seq":1}},"deadlines":[{"name":"booking","at":4952496931961}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}');
INSERT INTO sagakit_records VALUES(30,'01MBB9SN3SMTB4VQP3M03K','payment',4,1,'','','',1798896933971,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR","task":"capture"}');
INSERT INTO sagakit_records VALUES(31,'01MBB9SN3RH1QW1MT5NBMS','hotel',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":1830432931,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(32,'01MBB9SN3RH1QW1MT5NBMS','car',93,46,'','','',1798896934014,0,0,0,'','','{"sent":true,"heard":"pending","closed":true,"deletes":1}');
INSERT INTO sagakit_records VALUES(33,'01MBB9SN3SMTB4VQP3M03K','flight',2,1,'','','',4952496931963,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(34,'01MBB9SN3SMTB4VQP3M03K','hotel',88,44,'','','',4952496933971,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(35,'01MBB9SQ3X7Y5QT8GZ644X','trip',1,0,'','','',4952496934013,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"authorizing","status":"waiting"},{"code":"H","details":{"beds":2},"status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"authorizing"}},"deadlines":[{"name":"booking","at":4952496934013}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(36,'01MBB9SQ3X7Y5QT8GZ644X','payment',2,0,'','','',1798896934013,0,0,0,'','','{"putOpen":true,"amount":45000,"currency":"EUR","token":"card","task":"authorize"}');
INSERT INTO sagakit_records VALUES(39,'01MBB9SQ3ZJT7M1P546JPV','trip.broadcast',1,0,'01MBB9SQ3Z579HHCRNH7E0','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"code":"NOBODY"}}');
INSERT INTO sagakit_records VALUES(40,'01MBB9SQ40D80G5QRAEXVG','trip',3,0,'','','',1798896936000,0,0,0,'','','{"state":{"status":"pending","endsAt":"2028-01-02T13:35:34.016Z","legs":[{"code":"pending","status":"booked","reference":"SBX-5QRAEXVG-F","seq":1},{"code":"SILENT","status":"requested"}]},"deadlines":[{"name":"booking","at":1798896936000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}');
INSERT INTO sagakit_records VALUES(41,'01MBB9SQ40D80G5QRAEXVG','flight',2,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"until":1830432934,"heard":"booked"}');
INSERT INTO sagakit_records VALUES(42,'01MBB9SQ40D80G5QRAEXVG','hotel',2,1,'','','',1798896934026,0,0,0,'','','{"tries":1,"sent":true,"request":{"code":"SILENT"},"until":1830432934,"heard":"pending"}');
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
INSERT INTO sagakit_history VALUES(1,'01MBB9SM2SG9FS8DA2D9C5',1798896930905,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBB9SM2SG9FS8DA2D9C5',1798896930906,replace('<	FlightBooked	"SBX-8DA2D9C5-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBB9SM2SG9FS8DA2D9C5',1798896930906,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBB9SM2SG9FS8DA2D9C5',1798896930907,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBB9SM2WQFZ8WR9HN01W',1798896930908,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBB9SM2WQFZ8WR9HN01W',1798896930908,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBB9SM2WQFZ8WR9HN01W',1798896930909,replace('<	FlightBooked	"SBX-WR9HN01W-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBB9SM2WQFZ8WR9HN01W',1798896930909,replace('<	HotelBooked	"SBX-WR9HN01W-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBB9SM2WQFZ8WR9HN01W',1798896930910,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBB9SM2Y3CNFZ8KNE4KN',1798896930910,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBB9SM2Y3CNFZ8KNE4KN',1798896930911,replace('<	HotelBooked	"SBX-Z8KNE4KN-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBB9SM2Y3CNFZ8KNE4KN',1798896930911,replace('<	FlightBooked	"SBX-Z8KNE4KN-F"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBB9SM2Y3CNFZ8KNE4KN',1798896931941,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBB9SN3C3X3BW8Q32ENC',1798896931948,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBB9SN3C3X3BW8Q32ENC',1798896931948,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBB9SN3C3X3BW8Q32ENC',1798896931949,replace('<	FlightBooked	"SBX-W8Q32ENC-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBB9SN3C3X3BW8Q32ENC',1798896931949,replace('<	HotelBooked	"SBX-W8Q32ENC-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBB9SN3C3X3BW8Q32ENC',1798896931950,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBB9SN3EFW33CYDZ20YQ',1798896931950,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBB9SN3EFW33CYDZ20YQ',1798896931951,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBB9SN3EFW33CYDZ20YQ',1798896931952,replace('<	FlightBooked	"SBX-CYDZ20YQ-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBB9SN3EFW33CYDZ20YQ',1798896931952,replace('<	HotelBooked	"SBX-CYDZ20YQ-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBB9SN3EFW33CYDZ20YQ',1798896931953,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBB9SN3C3X3BW8Q32ENC',1798896931953,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBB9SN3EFW33CYDZ20YQ',1798896931954,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBB9SN3C3X3BW8Q32ENC',1798896931954,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBB9SN3C3X3BW8Q32ENC',1798896931954,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBB9SN3EFW33CYDZ20YQ',1798896931955,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBB9SN3EFW33CYDZ20YQ',1798896931955,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBB9SN3C3X3BW8Q32ENC',1798896931955,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBB9SN3N37ZGYQ1VKKRB',1798896931957,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBB9SN3N37ZGYQ1VKKRB',1798896931957,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBB9SN3N37ZGYQ1VKKRB',1798896931958,replace('<	HotelBooked	"SBX-YQ1VKKRB-H"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBB9SN3N37ZGYQ1VKKRB',1798896931958,replace('<	FlightBooked	"SBX-YQ1VKKRB-F"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBB9SN3N37ZGYQ1VKKRB',1798896931959,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBB9SN3Q5F9TFXK732X4',1798896931959,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBB9SN3Q5F9TFXK732X4',1798896931960,replace('<	CarBooked	"SBX-FXK732X4-C"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBB9SN3Q5F9TFXK732X4',1798896931960,replace('<	FlightBooked	"SBX-FXK732X4-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBB9SN3Q5F9TFXK732X4',1798896931960,replace('<	HotelBooked	"SBX-FXK732X4-H"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBB9SN3RH1QW1MT5NBMS',1798896931960,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBB9SN3SMTB4VQP3M03K',1798896931961,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBB9SN3RH1QW1MT5NBMS',1798896931961,replace('<	FlightBooked	"SBX-1MT5NBMS-F"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBB9SN3RH1QW1MT5NBMS',1798896931962,replace('<	HotelBooked	"SBX-1MT5NBMS-H"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBB9SN3SMTB4VQP3M03K',1798896931962,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBB9SN3SMTB4VQP3M03K',1798896931963,replace('<	FlightBooked	"SBX-VQP3M03K-F"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBB9SN3SMTB4VQP3M03K',1798896933971,replace('<	HotelBooked	"SBX-VQP3M03K-H"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBB9SQ3X7Y5QT8GZ644X',1798896934013,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBB9SN3N37ZGYQ1VKKRB',1798896934013,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBB9SN3RH1QW1MT5NBMS',1798896934014,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBB9SN3N37ZGYQ1VKKRB',1798896934014,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBB9SN3N37ZGYQ1VKKRB',1798896934014,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBB9SQ3Z8PHDKX69AN8F',1798896934015,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBB9SQ3Z579HHCRNH7E0',1798896934015,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBB9SN3Q5F9TFXK732X4',1798896934016,replace('<	FlightWithdrawn	"noticed"\n>	CancelCar\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBB9SQ40D80G5QRAEXVG',1798896934016,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBB9SN3Q5F9TFXK732X4',1798896934017,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBB9SN3Q5F9TFXK732X4',1798896934017,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBB9SQ40D80G5QRAEXVG',1798896934017,replace('operator	MoveTripDeadline	"to 2027-01-02T13:35:36Z"\n<	TripDeadlineMoved\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBB9SQ40D80G5QRAEXVG',1798896934017,replace('<	FlightBooked	"SBX-5QRAEXVG-F"\n>	UpdateTrip\n','\n',char(10)));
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
INSERT INTO sagakit_database VALUES('d0d0ce860d66f8fa');
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-02 13:35:30');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-02 13:35:30');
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
INSERT INTO trips VALUES(1,'01MBB9SM2SG9FS8DA2D9C5',X'6b',X'b79c768a44aae8d0404c11c0c837825c',5,'aborted','hotel_rejected','','parallel','','','aborted','cancelled','SBX-8DA2D9C5-F','FULL','rejected','','','','',0,'','',0,1830432930905000,1798896930905,1798896930907,1798896930907);
INSERT INTO trips VALUES(2,'01MBB9SM2WQFZ8WR9HN01W',NULL,NULL,6,'confirmed','','','parallel','Zoë','zoe@example.com','confirmed','booked','SBX-WR9HN01W-F','H','booked','SBX-WR9HN01W-H','','','',45000,'EUR','captured',0,7226582400000000,1798896930908,1798896930910,1798896930910);
INSERT INTO trips VALUES(3,'01MBB9SM2Y3CNFZ8KNE4KN',NULL,NULL,5,'completed','','','parallel','','','completed','booked','SBX-Z8KNE4KN-F','H','booked','SBX-Z8KNE4KN-H','','','',0,'','',0,1798896931910755,1798896930910,1798896931941,1798896930911);
INSERT INTO trips VALUES(4,'01MBB9SN3C3X3BW8Q32ENC',NULL,NULL,10,'cancelled','customer_cancelled','','parallel','','','cancelled','cancelled','SBX-W8Q32ENC-F','H','cancelled','SBX-W8Q32ENC-H','','','',45000,'EUR','refunded',45000,1830432931948000,1798896931948,1798896931955,1798896931950);
INSERT INTO trips VALUES(5,'01MBB9SN3EFW33CYDZ20YQ',NULL,NULL,9,'cancelling','customer_cancelled','hotel: the cancellation was refused: this booking cannot be cancelled','parallel','','','flagged','cancelled','SBX-CYDZ20YQ-F','NOCANCEL','cancelling','SBX-CYDZ20YQ-H','','','',45000,'EUR','captured',0,1830432931950000,1798896931950,1798896931955,1798896931953);
INSERT INTO trips VALUES(6,'01MBB9SN3N37ZGYQ1VKKRB',NULL,NULL,9,'cancelling','customer_cancelled','','parallel','','','refunding','cancelled','SBX-YQ1VKKRB-F','H','cancelled','SBX-YQ1VKKRB-H','','','',45000,'EUR','refunding',0,1830432931957000,1798896931957,1798896934014,1798896931959);
INSERT INTO trips VALUES(7,'01MBB9SN3Q5F9TFXK732X4',NULL,NULL,8,'cancelling','flight_cancelled','','parallel','','','noticed','cancelled','SBX-FXK732X4-F','H','cancelled','SBX-FXK732X4-H','C','cancelling','SBX-FXK732X4-C',0,'','',0,1830432931959000,1798896931959,1798896934017,1798896931960);
INSERT INTO trips VALUES(8,'01MBB9SN3RH1QW1MT5NBMS',NULL,NULL,5,'aborting','customer_cancelled','','sequential','','','aborting','booked','SBX-1MT5NBMS-F','H','booked','SBX-1MT5NBMS-H','SILENT','cancelling','',0,'','',0,1830432931960000,1798896931960,1798896934014,0);
INSERT INTO trips VALUES(9,'01MBB9SN3SMTB4VQP3M03K',NULL,NULL,5,'pending','','','parallel','','','capturing','booked','SBX-VQP3M03K-F','SLOW','booked','SBX-VQP3M03K-H','','','',45000,'EUR','capturing',0,7226582400000000,1798896931961,1798896933971,0);
INSERT INTO trips VALUES(10,'01MBB9SQ3X7Y5QT8GZ644X',NULL,NULL,2,'pending','','','parallel','','','authorizing','waiting','','H','waiting','','','','',45000,'EUR','authorizing',0,7226582400000000,1798896934013,1798896934013,0);
INSERT INTO trips VALUES(11,'01MBB9SQ40D80G5QRAEXVG',NULL,NULL,3,'pending','','','parallel','','','pending','booked','SBX-5QRAEXVG-F','SILENT','requested','','','','',0,'','',0,1830432934016000,1798896934016,1798896934017,0);
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-02 13:35:30');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-02 13:35:30');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('flight','01MBB9SQ3ZVGGHVBP0EDMS',1798896934015);
INSERT INTO supplier_callbacks VALUES('flight','01MBB9SQ3ZS52V60WV4KZQ',1798896934015);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-02 13:35:30');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-02 13:35:30');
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
INSERT INTO sandbox_bookings VALUES('01MBB9SM2SG9FS8DA2D9C5-f','flight','aborted','cancelled',1,1798896930906,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SM2SG9FS8DA2D9C5-h','hotel','FULL','rejected',1,1798896930906,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SM2WQFZ8WR9HN01W-f','flight','confirmed','booked',1,1798896930909,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SM2WQFZ8WR9HN01W-h','hotel','H','booked',1,1798896930909,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SM2Y3CNFZ8KNE4KN-f','flight','completed','booked',1,1798896930911,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SM2Y3CNFZ8KNE4KN-h','hotel','H','booked',1,1798896930911,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3C3X3BW8Q32ENC-f','flight','cancelled','cancelled',1,1798896931949,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3C3X3BW8Q32ENC-h','hotel','H','cancelled',1,1798896931949,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3EFW33CYDZ20YQ-f','flight','flagged','cancelled',1,1798896931951,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3EFW33CYDZ20YQ-h','hotel','NOCANCEL','booked',1,1798896931951,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3N37ZGYQ1VKKRB-f','flight','refunding','cancelled',1,1798896931958,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3N37ZGYQ1VKKRB-h','hotel','H','cancelled',1,1798896931958,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3Q5F9TFXK732X4-f','flight','noticed','cancelled',1,1798896931960,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3Q5F9TFXK732X4-h','hotel','H','cancelled',1,1798896931960,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3Q5F9TFXK732X4-c','car','C','booked',1,1798896931960,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3RH1QW1MT5NBMS-f','flight','aborting','booked',1,1798896931961,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3RH1QW1MT5NBMS-h','hotel','H','booked',1,1798896931962,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3RH1QW1MT5NBMS-c','car','SILENT','pending',1,1798896931963,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3SMTB4VQP3M03K-h','hotel','SLOW','booked',1,1798896931963,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SN3SMTB4VQP3M03K-f','flight','capturing','booked',1,1798896931963,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SQ40D80G5QRAEXVG-f','flight','pending','booked',1,1798896934017,0);
INSERT INTO sandbox_bookings VALUES('01MBB9SQ40D80G5QRAEXVG-h','hotel','SILENT','pending',1,1798896934017,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL,
    refund_id TEXT   NOT NULL,
    refunded  BIGINT NOT NULL
);
INSERT INTO sandbox_payments VALUES('01MBB9SM2WQFZ8WR9HN01W-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB9SN3C3X3BW8Q32ENC-p','captured',45000,'01MBB9SN3C3X3BW8Q32ENC-r',45000);
INSERT INTO sandbox_payments VALUES('01MBB9SN3EFW33CYDZ20YQ-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB9SN3N37ZGYQ1VKKRB-p','captured',45000,'',0);
INSERT INTO sandbox_payments VALUES('01MBB9SN3SMTB4VQP3M03K-p','authorized',45000,'',0);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-02 13:35:30');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-02 13:35:30');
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
