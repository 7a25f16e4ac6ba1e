BEGIN TRANSACTION;
CREATE TABLE sagakit_database (id TEXT NOT NULL) STRICT;
INSERT INTO "sagakit_database" VALUES('5e4937bb72c08929');
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO "sagakit_history" VALUES(1,'01MBGEMHECMA71QQX661FB',1799069779404,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(2,'01MBGEMHECMA71QQX661FB',1799069779410,'<	PaymentDeclined
>	AbortTrip	"payment_declined"
');
INSERT INTO "sagakit_history" VALUES(3,'01MBGEMHEM3S7NNCB798JQ',1799069779412,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(4,'01MBGEMHEM3S7NNCB798JQ',1799069779414,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(5,'01MBGEMHEM3S7NNCB798JQ',1799069779415,'<	FlightBooked	"SBX-NCB798JQ-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(6,'01MBGEMHEM3S7NNCB798JQ',1799069779415,'<	HotelBooked	"SBX-NCB798JQ-H"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(7,'01MBGEMHEM3S7NNCB798JQ',1799069779416,'<	PaymentCaptured
>	ConfirmTrip
');
INSERT INTO "sagakit_history" VALUES(8,'01MBGEMHEM3S7NNCB798JQ',1799069779417,'>	RequestTripCancel
<	TripCancelRequested
>	CancelHotel
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(9,'01MBGEMHEM3S7NNCB798JQ',1799069779418,'<	HotelCancelRefused	"this booking cannot be cancelled"
>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"
');
INSERT INTO "sagakit_history" VALUES(10,'01MBGEMHEM3S7NNCB798JQ',1799069779419,'<	FlightCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(11,'01MBGEMHEM3S7NNCB798JQ',1799069779821,'operator	ResolveTrip	"hotel released, fee 1250"
<	TripResolved
>	ResolveHotel
<	HotelCancelled	"fee 1250"
');
INSERT INTO "sagakit_history" VALUES(12,'01MBGEMHEM3S7NNCB798JQ',1799069779822,'>	RefundPayment	"43750"
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(13,'01MBGEMHEM3S7NNCB798JQ',1799069779824,'<	PaymentRefunded	"43750"
>	CancelTrip	"customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(14,'01MBGEMHVHKPE0ASQD86PA',1799069779825,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(15,'01MBGEMHVHKPE0ASQD86PA',1799069779827,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(16,'01MBGEMHVHKPE0ASQD86PA',1799069779828,'<	FlightBooked	"SBX-ASQD86PA-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(17,'01MBGEMHVHKPE0ASQD86PA',1799069779829,'<	HotelBooked	"SBX-ASQD86PA-H"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(18,'01MBGEMHVHKPE0ASQD86PA',1799069779830,'<	PaymentCaptured
>	ConfirmTrip
');
INSERT INTO "sagakit_history" VALUES(19,'01MBGEMHVHKPE0ASQD86PA',1799069779834,'operator	RetryTrip
<	TripRetryRequested
>	RetryFlight
>	RetryHotel
>	RetryPayment
');
INSERT INTO "sagakit_history" VALUES(20,'01MBGEMHVHKPE0ASQD86PA',1799069779836,'<	HotelMissing
>	FlagTrip	"hotel: the supplier no longer knows this booking"
');
INSERT INTO "sagakit_history" VALUES(21,'01MBGEMHVZ2AGHVKW6EP03',1799069779839,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(22,'01MBGEMHVZ2AGHVKW6EP03',1799069779840,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(23,'01MBGEMHVZ2AGHVKW6EP03',1799069779841,'<	HotelBooked	"SBX-VKW6EP03-H"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(24,'01MBGEMHVZ2AGHVKW6EP03',1799069779842,'<	FlightBooked	"SBX-VKW6EP03-F"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(25,'01MBGEMHVZ2AGHVKW6EP03',1799069779844,'<	PaymentCaptured
>	ConfirmTrip
');
INSERT INTO "sagakit_history" VALUES(26,'01MBGEMHVZ2AGHVKW6EP03',1799069779847,'>	RequestTripCancel
<	TripCancelRequested
>	CancelHotel
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(27,'01MBGEMHVZ2AGHVKW6EP03',1799069779849,'<	HotelCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(28,'01MBGEMHVZ2AGHVKW6EP03',1799069779849,'<	FlightCancelled
>	RefundPayment	"45000"
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(29,'01MBGEMHVZ2AGHVKW6EP03',1799069779850,'<	PaymentRefused	"the refund was answered with 409 Conflict"
>	FlagTrip	"payment: the refund was answered with 409 Conflict"
');
INSERT INTO "sagakit_history" VALUES(30,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780252,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(31,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780254,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(32,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780255,'<	HotelBooked	"SBX-PPC7PTYW-H"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(33,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780255,'<	FlightBooked	"SBX-PPC7PTYW-F"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(34,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780256,'<	PaymentCaptured
>	ConfirmTrip
');
INSERT INTO "sagakit_history" VALUES(35,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780259,'>	RequestTripCancel
<	TripCancelRequested
>	CancelHotel
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(36,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780260,'<	HotelCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(37,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780261,'<	FlightCancelled
>	RefundPayment	"45000"
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(38,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780262,'<	PaymentRefused	"the refund was answered with 409 Conflict"
>	FlagTrip	"payment: the refund was answered with 409 Conflict"
');
INSERT INTO "sagakit_history" VALUES(39,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780661,'operator	ResolveTrip	"payment kept"
<	TripResolved
>	ResolvePayment
<	PaymentCaptured
');
INSERT INTO "sagakit_history" VALUES(40,'01MBGEMJ8W1ZM3PPC7PTYW',1799069780663,'>	CancelTrip	"customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(41,'01MBGEMJNRKGAAYSVWJY85',1799069780664,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(42,'01MBGEMJNRKGAAYSVWJY85',1799069780666,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(43,'01MBGEMJNRKGAAYSVWJY85',1799069780671,'<	FlightBooked	"SBX-YSVWJY85-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(44,'01MBGEMHVZ2AGHVKW6EP03',1799069780868,'deadline	attention
');
INSERT INTO "sagakit_history" VALUES(45,'01MBGEMK2DEDTZT1X900XM',1799069781069,'>	CreateTrip
<	TripCreated
>	BookFlight
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(46,'01MBGEMK2DEDTZT1X900XM',1799069781071,'<	FlightBooked	"SBX-T1X900XM-F"
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(47,'01MBGEMK2DEDTZT1X900XM',1799069781072,'<	HotelBooked	"SBX-T1X900XM-H"
>	BookCar
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(48,'01MBGEMK2DEDTZT1X900XM',1799069781073,'<	CarBooked	"SBX-T1X900XM-C"
>	ConfirmTrip
');
INSERT INTO "sagakit_history" VALUES(49,'01MBGEMK2DEDTZT1X900XM',1799069781075,'>	RequestTripCancel
<	TripCancelRequested
>	CancelCar
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(50,'01MBGEMK2DEDTZT1X900XM',1799069782093,'deadline	attention
>	CancelHotel
>	FlagTrip	"car: the cancellation is overdue"
');
INSERT INTO "sagakit_history" VALUES(51,'01MBGEMK2DEDTZT1X900XM',1799069782095,'<	HotelCancelled
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(52,'01MBGEMK2DEDTZT1X900XM',1799069782098,'<	FlightCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(53,'01MBGEMJNRKGAAYSVWJY85',1799069782691,'<	HotelBooked	"SBX-YSVWJY85-H"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(54,'01MBGEMJNRKGAAYSVWJY85',1799069782691,'<	PaymentRefused	"the capture was answered with 409 Conflict"
>	FlagTrip	"payment: the capture was answered with 409 Conflict"
');
INSERT INTO "sagakit_history" VALUES(55,'01MBGEMNKCVX5GT01DD2GN',1799069783660,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(56,'01MBGEMNKCVX5GT01DD2GN',1799069783662,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(57,'01MBGEMNKCVX5GT01DD2GN',1799069783666,'<	FlightBooked	"SBX-T01DD2GN-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(58,'01MBGEMNKCVX5GT01DD2GN',1799069783667,'<	HotelBooked	"SBX-T01DD2GN-H"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(59,'01MBGEMNKCVX5GT01DD2GN',1799069783667,'<	PaymentCaptured
>	ConfirmTrip
<	TripAnnounced	"trip.confirmed"
');
INSERT INTO "sagakit_history" VALUES(60,'01MBGEMNKPJRDJWA8HKP0C',1799069783670,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(61,'01MBGEMNKPJRDJWA8HKP0C',1799069783671,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	BookCar
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(62,'01MBGEMNKPJRDJWA8HKP0C',1799069783672,'<	CarBooked	"SBX-WA8HKP0C-C"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(63,'01MBGEMNKPJRDJWA8HKP0C',1799069783672,'<	HotelBooked	"SBX-WA8HKP0C-H"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(64,'01MBGEMNKPJRDJWA8HKP0C',1799069783673,'<	FlightBooked	"SBX-WA8HKP0C-F"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(65,'01MBGEMNKPJRDJWA8HKP0C',1799069783673,'<	PaymentCaptured
>	ConfirmTrip
<	TripAnnounced	"trip.confirmed"
');
INSERT INTO "sagakit_history" VALUES(66,'01MBGEMNKV53T21T9ESZXR',1799069783675,'>	CreateTrip
<	TripCreated
>	BookFlight
>	BookHotel
>	BookCar
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(67,'01MBGEMNKV53T21T9ESZXR',1799069783676,'<	HotelBooked	"SBX-1T9ESZXR-H"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(68,'01MBGEMNKV53T21T9ESZXR',1799069783677,'<	FlightBooked	"SBX-1T9ESZXR-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(69,'01MBGEMNKV53T21T9ESZXR',1799069783677,'<	CarBooked	"SBX-1T9ESZXR-C"
>	ConfirmTrip
<	TripAnnounced	"trip.confirmed"
');
INSERT INTO "sagakit_history" VALUES(70,'01MBGEMNKZGWWS24ST3VXH',1799069783679,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(71,'01MBGEMNKZGWWS24ST3VXH',1799069783682,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(72,'01MBGEMNKZGWWS24ST3VXH',1799069783683,'<	FlightBooked	"SBX-24ST3VXH-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(73,'01MBGEMNKZGWWS24ST3VXH',1799069783683,'<	HotelBooked	"SBX-24ST3VXH-H"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(74,'01MBGEMNKZGWWS24ST3VXH',1799069783684,'<	PaymentCaptured
>	ConfirmTrip
<	TripAnnounced	"trip.confirmed"
');
INSERT INTO "sagakit_history" VALUES(75,'01MBGEMNM607K124Q9S362',1799069783686,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(76,'01MBGEMNM89VMDM90STV1S',1799069783689,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(77,'01MBGEMNM607K124Q9S362',1799069783689,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(78,'01MBGEMNM89VMDM90STV1S',1799069783691,'<	PaymentAuthorized
>	BookFlight
>	BookHotel
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(79,'01MBGEMNM607K124Q9S362',1799069783691,'<	FlightBooked	"SBX-24Q9S362-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(80,'01MBGEMNM89VMDM90STV1S',1799069783692,'<	FlightBooked	"SBX-M90STV1S-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(81,'01MBGEMNKCVX5GT01DD2GN',1799069784094,'>	RequestTripCancel
<	TripCancelRequested
>	CancelHotel
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(82,'01MBGEMNKCVX5GT01DD2GN',1799069784096,'<	HotelCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(83,'01MBGEMNKCVX5GT01DD2GN',1799069784096,'<	FlightCancelled
>	RefundPayment	"45000"
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(84,'01MBGEMNKPJRDJWA8HKP0C',1799069784096,'>	RequestTripCancel
<	TripCancelRequested
>	CancelCar
>	CancelHotel
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(85,'01MBGEMNKPJRDJWA8HKP0C',1799069784098,'<	HotelCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(86,'01MBGEMNKPJRDJWA8HKP0C',1799069784098,'<	FlightCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(87,'01MBGEMNKV53T21T9ESZXR',1799069784098,'>	RequestTripCancel
<	TripCancelRequested
>	CancelCar
>	CancelHotel
>	CancelFlight
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(88,'01MBGEMNKV53T21T9ESZXR',1799069784101,'<	HotelCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(89,'01MBGEMNM607K124Q9S362',1799069784101,'>	RequestTripCancel
<	TripCancelRequested
>	CancelHotel
>	CancelFlight
>	VoidPayment
>	UpdateTrip	"aborting: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(90,'01MBGEMNKV53T21T9ESZXR',1799069784101,'<	FlightCancelled
>	UpdateTrip	"cancelling: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(91,'01MBGEMNM607K124Q9S362',1799069784103,'<	FlightCancelled
>	UpdateTrip	"aborting: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(92,'01MBGEMNM607K124Q9S362',1799069784103,'<	HotelCancelled
>	UpdateTrip	"aborting: customer_cancelled"
');
INSERT INTO "sagakit_history" VALUES(93,'01MBGEMP17NY2A59EWNJ13',1799069784103,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(94,'01MBGEMP1D6A9PQNA0085T',1799069784109,'>	CreateTrip
<	TripCreated
>	AuthorizePayment
>	UpdateTrip
>	KeepPaymentToken
');
INSERT INTO "sagakit_history" VALUES(95,'01MBGEMP1GYQV0WJP2TSZ1',1799069784112,'>	CreateTrip
<	TripCreated
>	BookFlight
>	BookHotel
>	BookCar
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(96,'01MBGEMP1GYQV0WJP2TSZ1',1799069784118,'<	HotelBooked	"SBX-WJP2TSZ1-H"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(97,'01MBGEMP1GYQV0WJP2TSZ1',1799069784118,'<	FlightBooked	"SBX-WJP2TSZ1-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(98,'01MBGEMP1PPYG84QVDMV7R',1799069784118,'>	CreateTrip
<	TripCreated
>	BookFlight
>	BookHotel
>	BookCar
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(99,'01MBGEMP1PPYG84QVDMV7R',1799069784119,'<	FlightBooked	"SBX-4QVDMV7R-F"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(100,'01MBGEMP1PPYG84QVDMV7R',1799069784120,'<	HotelBooked	"SBX-4QVDMV7R-H"
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(101,'01MBGEMNM89VMDM90STV1S',1799069785789,'<	HotelBooked	"SBX-M90STV1S-H"
>	CapturePayment
>	UpdateTrip
');
INSERT INTO "sagakit_history" VALUES(102,'01MBGEMRMDXZQHS60ZD16R',1799069786765,'<	FlightWithdrawn	"noticed"
');
INSERT INTO "sagakit_history" VALUES(103,'01MBGEMNM89VMDM90STV1S',1799069786844,'<	PaymentCaptured
');
INSERT INTO "sagakit_history" VALUES(104,'01MBGEMP1GYQV0WJP2TSZ1',1799069786845,'<	CarBooked	"SBX-WJP2TSZ1-C"
');
INSERT INTO "sagakit_history" VALUES(105,'01MBGEMNKPJRDJWA8HKP0C',1799069786845,'<	CarCancelled
');
INSERT INTO "sagakit_history" VALUES(106,'01MBGEMP1PPYG84QVDMV7R',1799069786845,'<	CarRejected	"no places are left"
');
INSERT INTO "sagakit_history" VALUES(107,'01MBGEMNKV53T21T9ESZXR',1799069786845,'<	CarCancelRefused	"this booking cannot be cancelled"
');
INSERT INTO "sagakit_history" VALUES(108,'01MBGEMNM607K124Q9S362',1799069786845,'<	PaymentVoided
');
INSERT INTO "sagakit_history" VALUES(109,'01MBGEMNKCVX5GT01DD2GN',1799069786845,'<	PaymentRefunded	"45000"
');
INSERT INTO "sagakit_history" VALUES(110,'01MBGEMP17NY2A59EWNJ13',1799069786845,'<	PaymentAuthorized
');
INSERT INTO "sagakit_history" VALUES(111,'01MBGEMP1D6A9PQNA0085T',1799069786845,'<	PaymentDeclined
');
CREATE TABLE sagakit_inbox (
    id TEXT    NOT NULL PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO "sagakit_keys" VALUES('trip.carCode','C',60);
INSERT INTO "sagakit_keys" VALUES('trip.carCode','FULL',64);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','capture-refused',19);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','hears-authorized',56);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','hears-booked',60);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','hears-captured',50);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','hears-declined',58);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','hears-rejected',64);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','lost',7);
INSERT INTO "sagakit_keys" VALUES('trip.flightCode','noticed',43);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','H',7);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','H',43);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','H',56);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','H',58);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','H',60);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','H',64);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','SLOW',19);
INSERT INTO "sagakit_keys" VALUES('trip.hotelCode','SLOW',50);
CREATE TABLE sagakit_leases (
    holder INTEGER PRIMARY KEY,
    until  INTEGER NOT NULL
) STRICT;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "sagakit_migrations" VALUES(1,0,1,'2027-01-04 13:36:19');
INSERT INTO "sagakit_migrations" VALUES(2,1,1,'2027-01-04 13:36:19');
CREATE TABLE sagakit_paused (owner TEXT NOT NULL PRIMARY KEY) STRICT;
INSERT INTO "sagakit_paused" VALUES('trip.broadcast');
INSERT INTO "sagakit_paused" VALUES('webhook');
INSERT INTO "sagakit_paused" VALUES('trip.inbox');
INSERT INTO "sagakit_paused" VALUES('trip');
INSERT INTO "sagakit_paused" VALUES('flight');
INSERT INTO "sagakit_paused" VALUES('hotel');
INSERT INTO "sagakit_paused" VALUES('car');
INSERT INTO "sagakit_paused" VALUES('payment');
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
INSERT INTO "sagakit_records" VALUES(1,'01MBGEMHECMA71QQX661FB','trip',2,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"payment_declined","legs":[{"code":"declined","status":"waiting"},{"code":"H","status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"declined","declined":true,"seq":1}},"ended":true}');
INSERT INTO "sagakit_records" VALUES(2,'01MBGEMHECMA71QQX661FB','payment',3,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR","released":true}');
INSERT INTO "sagakit_records" VALUES(3,'01MBGEMHEM3S7NNCB798JQ','trip',11,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","legs":[{"code":"fee","status":"cancelled","reference":"SBX-NCB798JQ-F","seq":2},{"code":"NOCANCEL","status":"cancelled","reference":"SBX-NCB798JQ-H","fee":1250,"seq":3}],"payment":{"amount":45000,"currency":"EUR","status":"refunded","refunded":43750,"seq":3}},"ended":true}');
INSERT INTO "sagakit_records" VALUES(4,'01MBGEMHEM3S7NNCB798JQ','payment',7,3,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":43750}');
INSERT INTO "sagakit_records" VALUES(5,'01MBGEMHEM3S7NNCB798JQ','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(6,'01MBGEMHEM3S7NNCB798JQ','hotel',5,2,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"heard":"booked","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(7,'01MBGEMHVHKPE0ASQD86PA','trip',7,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","legs":[{"code":"lost","status":"booked","reference":"SBX-ASQD86PA-F","seq":1},{"code":"H","status":"booked","reference":"SBX-ASQD86PA-H","problem":"the supplier no longer knows this booking","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","lost"],["hotelCode","H"]]}');
INSERT INTO "sagakit_records" VALUES(8,'01MBGEMHVHKPE0ASQD86PA','payment',6,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO "sagakit_records" VALUES(9,'01MBGEMHVHKPE0ASQD86PA','flight',4,2,'','','',4952669779835,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(10,'01MBGEMHVHKPE0ASQD86PA','hotel',4,2,'','','',4952669779836,0,0,0,'','','{"seq":2,"sent":true,"until":7226582400,"heard":"booked","missing":true}');
INSERT INTO "sagakit_records" VALUES(11,'01MBGEMHVZ2AGHVKW6EP03','trip',11,1,'','','',0,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"refund-refused","status":"cancelled","reference":"SBX-VKW6EP03-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-VKW6EP03-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunding","problem":"the refund was answered with 409 Conflict","seq":3},"overdue":true}}');
INSERT INTO "sagakit_records" VALUES(12,'01MBGEMHVZ2AGHVKW6EP03','payment',7,3,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":45000,"task":"refund"}');
INSERT INTO "sagakit_records" VALUES(13,'01MBGEMHVZ2AGHVKW6EP03','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(14,'01MBGEMHVZ2AGHVKW6EP03','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(15,'01MBGEMJ8W1ZM3PPC7PTYW','trip',11,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","legs":[{"code":"refund-kept","status":"cancelled","reference":"SBX-PPC7PTYW-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-PPC7PTYW-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"captured","kept":true,"seq":4}},"ended":true}');
INSERT INTO "sagakit_records" VALUES(16,'01MBGEMJ8W1ZM3PPC7PTYW','payment',8,3,'','','',0,0,0,0,'','','{"seq":4,"sent":true,"amount":45000,"currency":"EUR","refund":45000}');
INSERT INTO "sagakit_records" VALUES(17,'01MBGEMJ8W1ZM3PPC7PTYW','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(18,'01MBGEMJ8W1ZM3PPC7PTYW','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(19,'01MBGEMJNRKGAAYSVWJY85','trip',5,0,'','','',4952669780664,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"capture-refused","status":"booked","reference":"SBX-YSVWJY85-F","seq":1},{"code":"SLOW","status":"booked","reference":"SBX-YSVWJY85-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"capturing","problem":"the capture was answered with 409 Conflict","seq":2}},"deadlines":[{"name":"booking","at":4952669780664}],"keys":[["flightCode","capture-refused"],["hotelCode","SLOW"]]}');
INSERT INTO "sagakit_records" VALUES(20,'01MBGEMJNRKGAAYSVWJY85','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR","task":"capture"}');
INSERT INTO "sagakit_records" VALUES(21,'01MBGEMJNRKGAAYSVWJY85','flight',2,1,'','','',4952669780671,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(22,'01MBGEMJNRKGAAYSVWJY85','hotel',44,22,'','','',4952669782690,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(23,'01MBGEMK2DEDTZT1X900XM','trip',9,1,'','','',0,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","sequential":true,"legs":[{"code":"overdue","status":"cancelled","reference":"SBX-T1X900XM-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-T1X900XM-H","seq":2},{"code":"C","status":"cancelling","reference":"SBX-T1X900XM-C","problem":"the cancellation is overdue","seq":1}],"overdue":true}}');
INSERT INTO "sagakit_records" VALUES(24,'01MBGEMK2DEDTZT1X900XM','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(25,'01MBGEMK2DEDTZT1X900XM','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(26,'01MBGEMK2DEDTZT1X900XM','car',3,1,'','','',5799069781075,0,0,0,'','','{"seq":1,"sent":true,"heard":"booked","closed":true,"deletes":1}');
INSERT INTO "sagakit_records" VALUES(27,'01MBGEMNKCVX5GT01DD2GN','trip',8,0,'','','',4952669784094,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"hears-refunded","status":"cancelled","reference":"SBX-T01DD2GN-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-T01DD2GN-H","seq":2}],"payment":{"amount":45000,"currency":"EUR","status":"refunding","seq":2}},"deadlines":[{"name":"attention","at":4952669784094}]}');
INSERT INTO "sagakit_records" VALUES(28,'01MBGEMNKCVX5GT01DD2GN','payment',8,3,'','','',0,0,0,0,'','','{"seq":3,"sent":true,"amount":45000,"currency":"EUR","refund":45000}');
INSERT INTO "sagakit_records" VALUES(29,'01MBGEMNKCVX5GT01DD2GN','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(30,'01MBGEMNKCVX5GT01DD2GN','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(31,'01MBGEMNKMVMR10SCAPDB3','webhook',57,28,'01MBGEMNKCVX5GT01DD2GN','TripAnnounced','',1799069786588,3502308973163006800,0,28,'503 Service Unavailable','','{"type":"trip.confirmed","timestamp":"2027-01-04T13:36:23.667Z","data":{"id":"01MBGEMNKCVX5GT01DD2GN","status":"confirmed","needsAttention":false,"flight":{"code":"hears-refunded","bookingId":"01MBGEMNKCVX5GT01DD2GN-f","status":"booked","reference":"SBX-T01DD2GN-F"},"hotel":{"code":"H","bookingId":"01MBGEMNKCVX5GT01DD2GN-h","status":"booked","reference":"SBX-T01DD2GN-H"},"payment":{"amount":45000,"currency":"EUR","status":"captured","refunded":0},"customer":{"name":"Zoë","email":"Zoe@example.com"},"order":"parallel","endsAt":"2199-01-01T00:00:00Z","createdAt":"2027-01-04T13:36:23.66Z","updatedAt":"2027-01-04T13:36:23.667Z"}}');
INSERT INTO "sagakit_records" VALUES(32,'01MBGEMNKPJRDJWA8HKP0C','trip',9,0,'','','',4952669784096,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"hears-cancelled","status":"cancelled","reference":"SBX-WA8HKP0C-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-WA8HKP0C-H","seq":2},{"code":"C","status":"cancelling","reference":"SBX-WA8HKP0C-C","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"attention","at":4952669784096}]}');
INSERT INTO "sagakit_records" VALUES(33,'01MBGEMNKPJRDJWA8HKP0C','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO "sagakit_records" VALUES(34,'01MBGEMNKPJRDJWA8HKP0C','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(35,'01MBGEMNKPJRDJWA8HKP0C','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(36,'01MBGEMNKPJRDJWA8HKP0C','car',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(37,'01MBGEMNKS7190E416AY96','webhook',55,27,'01MBGEMNKPJRDJWA8HKP0C','TripAnnounced','',1799069786695,3502308973163006800,0,27,'503 Service Unavailable','','{"type":"trip.confirmed","timestamp":"2027-01-04T13:36:23.673Z","data":{"id":"01MBGEMNKPJRDJWA8HKP0C","status":"confirmed","needsAttention":false,"flight":{"code":"hears-cancelled","bookingId":"01MBGEMNKPJRDJWA8HKP0C-f","status":"booked","reference":"SBX-WA8HKP0C-F"},"hotel":{"code":"H","bookingId":"01MBGEMNKPJRDJWA8HKP0C-h","status":"booked","reference":"SBX-WA8HKP0C-H"},"car":{"code":"C","bookingId":"01MBGEMNKPJRDJWA8HKP0C-c","status":"booked","reference":"SBX-WA8HKP0C-C"},"payment":{"amount":45000,"currency":"EUR","status":"captured","refunded":0},"order":"parallel","endsAt":"2199-01-01T00:00:00Z","createdAt":"2027-01-04T13:36:23.67Z","updatedAt":"2027-01-04T13:36:23.673Z"}}');
INSERT INTO "sagakit_records" VALUES(38,'01MBGEMNKV53T21T9ESZXR','trip',7,0,'','','',4952669784098,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","legs":[{"code":"hears-refused","status":"cancelled","reference":"SBX-1T9ESZXR-F","seq":2},{"code":"H","status":"cancelled","reference":"SBX-1T9ESZXR-H","seq":2},{"code":"NOCANCEL","status":"cancelling","reference":"SBX-1T9ESZXR-C","seq":1}]},"deadlines":[{"name":"attention","at":4952669784098}]}');
INSERT INTO "sagakit_records" VALUES(39,'01MBGEMNKV53T21T9ESZXR','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(40,'01MBGEMNKV53T21T9ESZXR','hotel',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(41,'01MBGEMNKV53T21T9ESZXR','car',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"booked","closed":true,"refused":true}');
INSERT INTO "sagakit_records" VALUES(42,'01MBGEMNKXY89S5FN1BWVV','webhook',56,28,'01MBGEMNKV53T21T9ESZXR','TripAnnounced','',1799069786729,0,0,28,'503 Service Unavailable','','{"type":"trip.confirmed","timestamp":"2027-01-04T13:36:23.677Z","data":{"id":"01MBGEMNKV53T21T9ESZXR","status":"confirmed","needsAttention":false,"flight":{"code":"hears-refused","bookingId":"01MBGEMNKV53T21T9ESZXR-f","status":"booked","reference":"SBX-1T9ESZXR-F"},"hotel":{"code":"H","bookingId":"01MBGEMNKV53T21T9ESZXR-h","status":"booked","reference":"SBX-1T9ESZXR-H"},"car":{"code":"NOCANCEL","bookingId":"01MBGEMNKV53T21T9ESZXR-c","status":"booked","reference":"SBX-1T9ESZXR-C"},"order":"parallel","endsAt":"2199-01-01T00:00:00Z","createdAt":"2027-01-04T13:36:23.675Z","updatedAt":"2027-01-04T13:36:23.677Z"}}');
INSERT INTO "sagakit_records" VALUES(43,'01MBGEMNKZGWWS24ST3VXH','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","legs":[{"code":"noticed","status":"booked","reference":"SBX-24ST3VXH-F","seq":1},{"code":"H","status":"booked","reference":"SBX-24ST3VXH-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"captured","seq":2}},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","noticed"],["hotelCode","H"]]}');
INSERT INTO "sagakit_records" VALUES(44,'01MBGEMNKZGWWS24ST3VXH','payment',5,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO "sagakit_records" VALUES(45,'01MBGEMNKZGWWS24ST3VXH','flight',2,1,'','','',4952669783683,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(46,'01MBGEMNKZGWWS24ST3VXH','hotel',2,1,'','','',4952669783683,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(47,'01MBGEMNM4HX6QQ0MBW9PP','webhook',57,28,'01MBGEMNKZGWWS24ST3VXH','TripAnnounced','',1799069786631,3502308973163006800,0,28,'503 Service Unavailable','','{"type":"trip.confirmed","timestamp":"2027-01-04T13:36:23.684Z","data":{"id":"01MBGEMNKZGWWS24ST3VXH","status":"confirmed","needsAttention":false,"flight":{"code":"noticed","bookingId":"01MBGEMNKZGWWS24ST3VXH-f","status":"booked","reference":"SBX-24ST3VXH-F"},"hotel":{"code":"H","bookingId":"01MBGEMNKZGWWS24ST3VXH-h","status":"booked","reference":"SBX-24ST3VXH-H"},"payment":{"amount":45000,"currency":"EUR","status":"captured","refunded":0},"order":"parallel","endsAt":"2199-01-01T00:00:00Z","createdAt":"2027-01-04T13:36:23.679Z","updatedAt":"2027-01-04T13:36:23.684Z"}}');
INSERT INTO "sagakit_records" VALUES(48,'01MBGEMNM607K124Q9S362','trip',6,0,'','','',4952669784101,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","legs":[{"code":"hears-voided","status":"cancelled","reference":"SBX-24Q9S362-F","seq":2},{"code":"SILENT","status":"cancelled","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"voiding","seq":1}},"deadlines":[{"name":"attention","at":4952669784101}]}');
INSERT INTO "sagakit_records" VALUES(49,'01MBGEMNM607K124Q9S362','payment',6,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR","released":true}');
INSERT INTO "sagakit_records" VALUES(50,'01MBGEMNM89VMDM90STV1S','trip',4,0,'','','',4952669783689,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"hears-captured","status":"booked","reference":"SBX-M90STV1S-F","seq":1},{"code":"SLOW","status":"booked","reference":"SBX-M90STV1S-H","seq":1}],"payment":{"amount":45000,"currency":"EUR","status":"capturing","seq":1}},"deadlines":[{"name":"booking","at":4952669783689}],"keys":[["flightCode","hears-captured"],["hotelCode","SLOW"]]}');
INSERT INTO "sagakit_records" VALUES(51,'01MBGEMNM89VMDM90STV1S','payment',6,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO "sagakit_records" VALUES(52,'01MBGEMNM607K124Q9S362','flight',4,2,'','','',0,0,0,0,'','','{"seq":2,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(53,'01MBGEMNM607K124Q9S362','hotel',14,7,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"heard":"cancelled","closed":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(54,'01MBGEMNM89VMDM90STV1S','flight',2,1,'','','',4952669783692,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(55,'01MBGEMNM89VMDM90STV1S','hotel',48,24,'','','',4952669785789,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(56,'01MBGEMP17NY2A59EWNJ13','trip',1,0,'','','',4952669784103,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","customer":{"name":"Zoë"},"legs":[{"code":"hears-authorized","status":"waiting"},{"code":"H","details":{"beds":2},"status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"authorizing"}},"deadlines":[{"name":"booking","at":4952669784103}],"keys":[["flightCode","hears-authorized"],["hotelCode","H"]]}');
INSERT INTO "sagakit_records" VALUES(57,'01MBGEMP17NY2A59EWNJ13','payment',4,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR"}');
INSERT INTO "sagakit_records" VALUES(58,'01MBGEMP1D6A9PQNA0085T','trip',1,0,'','','',4952669784109,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"hears-declined","status":"waiting"},{"code":"H","status":"waiting"}],"payment":{"amount":45000,"currency":"EUR","status":"authorizing"}},"deadlines":[{"name":"booking","at":4952669784109}],"keys":[["flightCode","hears-declined"],["hotelCode","H"]]}');
INSERT INTO "sagakit_records" VALUES(59,'01MBGEMP1D6A9PQNA0085T','payment',4,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"amount":45000,"currency":"EUR","released":true}');
INSERT INTO "sagakit_records" VALUES(60,'01MBGEMP1GYQV0WJP2TSZ1','trip',3,0,'','','',4952669784112,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"hears-booked","status":"booked","reference":"SBX-WJP2TSZ1-F","seq":1},{"code":"H","status":"booked","reference":"SBX-WJP2TSZ1-H","seq":1},{"code":"C","status":"requested"}]},"deadlines":[{"name":"booking","at":4952669784112}],"keys":[["flightCode","hears-booked"],["hotelCode","H"],["carCode","C"]]}');
INSERT INTO "sagakit_records" VALUES(61,'01MBGEMP1GYQV0WJP2TSZ1','flight',2,1,'','','',4952669784118,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(62,'01MBGEMP1GYQV0WJP2TSZ1','hotel',2,1,'','','',4952669784118,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(63,'01MBGEMP1GYQV0WJP2TSZ1','car',3,1,'','','',4952669786844,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(64,'01MBGEMP1PPYG84QVDMV7R','trip',3,0,'','','',4952669784118,0,0,0,'','','{"state":{"status":"pending","endsAt":"2199-01-01T00:00:00Z","legs":[{"code":"hears-rejected","status":"booked","reference":"SBX-4QVDMV7R-F","seq":1},{"code":"H","status":"booked","reference":"SBX-4QVDMV7R-H","seq":1},{"code":"FULL","status":"requested"}]},"deadlines":[{"name":"booking","at":4952669784118}],"keys":[["flightCode","hears-rejected"],["hotelCode","H"],["carCode","FULL"]]}');
INSERT INTO "sagakit_records" VALUES(65,'01MBGEMP1PPYG84QVDMV7R','flight',2,1,'','','',4952669784119,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(66,'01MBGEMP1PPYG84QVDMV7R','hotel',2,1,'','','',4952669784119,0,0,0,'','','{"seq":1,"sent":true,"until":7226582400,"heard":"booked"}');
INSERT INTO "sagakit_records" VALUES(67,'01MBGEMP1PPYG84QVDMV7R','car',3,1,'','','',0,0,0,0,'','','{"seq":1,"sent":true,"heard":"cancelled","closed":true,"disowned":true,"released":true}');
INSERT INTO "sagakit_records" VALUES(68,'01MBGEMRMD0E74YFR857WC','trip.broadcast',1,0,'01MBGEMRMDXZQHS60ZD16R','FlightWithdrawn','',1799069786765,0,0,0,'','','{"key":"trip.flightCode","value":"noticed","after":0,"last":43,"payload":{"code":"noticed"}}');
INSERT INTO "sagakit_records" VALUES(69,'01MBGEMRPWE6AEZW2N94P5','trip.inbox',1,0,'01MBGEMNM89VMDM90STV1S','PaymentCaptured','',1799069786844,0,0,0,'','','{"tripId":"01MBGEMNM89VMDM90STV1S","seq":2}');
INSERT INTO "sagakit_records" VALUES(70,'01MBGEMRPX793H0SVV9K43','trip.inbox',1,0,'01MBGEMP1GYQV0WJP2TSZ1','CarBooked','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMP1GYQV0WJP2TSZ1","seq":1,"reference":"SBX-WJP2TSZ1-C"}');
INSERT INTO "sagakit_records" VALUES(71,'01MBGEMRPXDW2NSPX6X7W5','trip.inbox',1,0,'01MBGEMNKPJRDJWA8HKP0C','CarCancelled','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMNKPJRDJWA8HKP0C","seq":2}');
INSERT INTO "sagakit_records" VALUES(72,'01MBGEMRPXK3E9RP6JWSR9','trip.inbox',1,0,'01MBGEMP1PPYG84QVDMV7R','CarRejected','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMP1PPYG84QVDMV7R","seq":1,"reason":"no places are left"}');
INSERT INTO "sagakit_records" VALUES(73,'01MBGEMRPXPH31GNRJJ3G3','trip.inbox',1,0,'01MBGEMNKV53T21T9ESZXR','CarCancelRefused','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMNKV53T21T9ESZXR","seq":2,"reason":"this booking cannot be cancelled"}');
INSERT INTO "sagakit_records" VALUES(74,'01MBGEMRPXXV9N2ZV8RSFQ','trip.inbox',1,0,'01MBGEMNM607K124Q9S362','PaymentVoided','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMNM607K124Q9S362","seq":2}');
INSERT INTO "sagakit_records" VALUES(75,'01MBGEMRPX8DQ56TK452G6','trip.inbox',1,0,'01MBGEMNKCVX5GT01DD2GN','PaymentRefunded','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMNKCVX5GT01DD2GN","seq":3,"amount":45000}');
INSERT INTO "sagakit_records" VALUES(76,'01MBGEMRPXMHZVY7P5TZZA','trip.inbox',1,0,'01MBGEMP17NY2A59EWNJ13','PaymentAuthorized','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMP17NY2A59EWNJ13","seq":1}');
INSERT INTO "sagakit_records" VALUES(77,'01MBGEMRPXZQ88Y2EE8CZZ','trip.inbox',1,0,'01MBGEMP1D6A9PQNA0085T','PaymentDeclined','',1799069786845,0,0,0,'','','{"tripId":"01MBGEMP1D6A9PQNA0085T","seq":1}');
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
INSERT INTO "sandbox_bookings" VALUES('01MBGEMHEM3S7NNCB798JQ-f','flight','fee','cancelled',1,1799069779414,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMHEM3S7NNCB798JQ-h','hotel','NOCANCEL','booked',1,1799069779414,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMHVHKPE0ASQD86PA-f','flight','lost','booked',1,1799069779828,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMHVZ2AGHVKW6EP03-h','hotel','H','cancelled',1,1799069779841,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMHVZ2AGHVKW6EP03-f','flight','refund-refused','cancelled',1,1799069779841,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMJ8W1ZM3PPC7PTYW-f','flight','refund-kept','cancelled',1,1799069780254,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMJ8W1ZM3PPC7PTYW-h','hotel','H','cancelled',1,1799069780254,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMJNRKGAAYSVWJY85-h','hotel','SLOW','booked',1,1799069780668,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMJNRKGAAYSVWJY85-f','flight','capture-refused','booked',1,1799069780668,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMK2DEDTZT1X900XM-f','flight','overdue','cancelled',1,1799069781070,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMK2DEDTZT1X900XM-h','hotel','H','cancelled',1,1799069781071,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMK2DEDTZT1X900XM-c','car','C','booked',1,1799069781072,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKCVX5GT01DD2GN-h','hotel','H','cancelled',1,1799069783666,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKCVX5GT01DD2GN-f','flight','hears-refunded','cancelled',1,1799069783666,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKPJRDJWA8HKP0C-f','flight','hears-cancelled','cancelled',1,1799069783672,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKPJRDJWA8HKP0C-h','hotel','H','cancelled',1,1799069783672,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKPJRDJWA8HKP0C-c','car','C','cancelled',1,1799069783672,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKV53T21T9ESZXR-h','hotel','H','cancelled',1,1799069783676,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKV53T21T9ESZXR-f','flight','hears-refused','cancelled',1,1799069783676,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKV53T21T9ESZXR-c','car','NOCANCEL','booked',1,1799069783676,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKZGWWS24ST3VXH-f','flight','noticed','booked',1,1799069783682,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNKZGWWS24ST3VXH-h','hotel','H','booked',1,1799069783682,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNM607K124Q9S362-f','flight','hears-voided','cancelled',1,1799069783690,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNM607K124Q9S362-h','hotel','SILENT','cancelled',1,1799069783690,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNM89VMDM90STV1S-f','flight','hears-captured','booked',1,1799069783691,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMNM89VMDM90STV1S-h','hotel','SLOW','booked',1,1799069783691,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMP1GYQV0WJP2TSZ1-f','flight','hears-booked','booked',1,1799069784117,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMP1GYQV0WJP2TSZ1-h','hotel','H','booked',1,1799069784117,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMP1PPYG84QVDMV7R-f','flight','hears-rejected','booked',1,1799069784119,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMP1PPYG84QVDMV7R-h','hotel','H','booked',1,1799069784119,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMP1PPYG84QVDMV7R-c','car','FULL','rejected',1,1799069786843,0);
INSERT INTO "sandbox_bookings" VALUES('01MBGEMP1GYQV0WJP2TSZ1-c','car','C','booked',1,1799069786843,0);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "sandbox_migrations" VALUES(1,0,1,'2027-01-04 13:36:19');
INSERT INTO "sandbox_migrations" VALUES(2,1,1,'2027-01-04 13:36:19');
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL,
    refund_id TEXT   NOT NULL,
    refunded  BIGINT NOT NULL
);
INSERT INTO "sandbox_payments" VALUES('01MBGEMHECMA71QQX661FB-p','declined',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMHEM3S7NNCB798JQ-p','captured',45000,'01MBGEMHEM3S7NNCB798JQ-r',43750);
INSERT INTO "sandbox_payments" VALUES('01MBGEMHVHKPE0ASQD86PA-p','captured',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMHVZ2AGHVKW6EP03-p','voided',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMJ8W1ZM3PPC7PTYW-p','voided',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMJNRKGAAYSVWJY85-p','voided',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMNKCVX5GT01DD2GN-p','captured',45000,'01MBGEMNKCVX5GT01DD2GN-r',45000);
INSERT INTO "sandbox_payments" VALUES('01MBGEMNKPJRDJWA8HKP0C-p','captured',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMNKZGWWS24ST3VXH-p','captured',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMNM607K124Q9S362-p','voided',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMNM89VMDM90STV1S-p','captured',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMP17NY2A59EWNJ13-p','authorized',45000,'',0);
INSERT INTO "sandbox_payments" VALUES('01MBGEMP1D6A9PQNA0085T-p','declined',45000,'',0);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "service_migrations" VALUES(1,0,1,'2027-01-04 13:36:19');
INSERT INTO "service_migrations" VALUES(2,1,1,'2027-01-04 13:36:19');
CREATE TABLE service_suppliers (
    name TEXT NOT NULL PRIMARY KEY,
    mode TEXT NOT NULL
);
INSERT INTO "service_suppliers" VALUES('flight','sandbox');
INSERT INTO "service_suppliers" VALUES('hotel','sandbox');
INSERT INTO "service_suppliers" VALUES('car','sandbox');
INSERT INTO "service_suppliers" VALUES('payment','sandbox');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO "supplier_callbacks" VALUES('flight','01MBGEMRMDCT89SH16G7XR',1799069786765);
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "supplier_migrations" VALUES(1,0,1,'2027-01-04 13:36:19');
INSERT INTO "supplier_migrations" VALUES(2,1,1,'2027-01-04 13:36:19');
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
INSERT INTO "trips" VALUES(1,'01MBGEMHECMA71QQX661FB',X'6465636C696E6564',X'4ACA16EDD2DACE5B99322AD01EA23E9A',3,'aborted','payment_declined','','parallel','','','declined','waiting','','H','waiting','','','','',45000,'EUR','declined',0,7226582400000000,1799069779404,1799069779410,1799069779410);
INSERT INTO "trips" VALUES(2,'01MBGEMHEM3S7NNCB798JQ',X'666565',X'692DDCC923D69A2A10816E42AA60F634',11,'cancelled','customer_cancelled','','parallel','','','fee','cancelled','SBX-NCB798JQ-F','NOCANCEL','cancelled','SBX-NCB798JQ-H','','','',45000,'EUR','refunded',43750,7226582400000000,1799069779412,1799069779824,1799069779416);
INSERT INTO "trips" VALUES(3,'01MBGEMHVHKPE0ASQD86PA',X'6C6F7374',X'256D77887BCF89D6CFE1AEF9118173F2',7,'confirmed','','hotel: the supplier no longer knows this booking','parallel','','','lost','booked','SBX-ASQD86PA-F','H','booked','SBX-ASQD86PA-H','','','',45000,'EUR','captured',0,7226582400000000,1799069779825,1799069779836,1799069779830);
INSERT INTO "trips" VALUES(4,'01MBGEMHVZ2AGHVKW6EP03',X'726566756E642D72656675736564',X'A262A05360F54287BEDDC48503555B88',10,'cancelling','customer_cancelled','payment: the refund was answered with 409 Conflict','parallel','','','refund-refused','cancelled','SBX-VKW6EP03-F','H','cancelled','SBX-VKW6EP03-H','','','',45000,'EUR','refunding',0,7226582400000000,1799069779839,1799069779850,1799069779844);
INSERT INTO "trips" VALUES(5,'01MBGEMJ8W1ZM3PPC7PTYW',X'726566756E642D6B657074',X'5122299D5109A9CCF4027DA39A3D709C',11,'cancelled','customer_cancelled','','parallel','','','refund-kept','cancelled','SBX-PPC7PTYW-F','H','cancelled','SBX-PPC7PTYW-H','','','',45000,'EUR','captured',0,7226582400000000,1799069780252,1799069780663,1799069780256);
INSERT INTO "trips" VALUES(6,'01MBGEMJNRKGAAYSVWJY85',X'636170747572652D72656675736564',X'20AA21828E78001E0556581A74027045',6,'pending','','payment: the capture was answered with 409 Conflict','parallel','','','capture-refused','booked','SBX-YSVWJY85-F','SLOW','booked','SBX-YSVWJY85-H','','','',45000,'EUR','capturing',0,7226582400000000,1799069780664,1799069782691,0);
INSERT INTO "trips" VALUES(7,'01MBGEMK2DEDTZT1X900XM',X'6F766572647565',X'620C06AF5DD0F544CC1EAA079656892B',9,'cancelling','customer_cancelled','car: the cancellation is overdue','sequential','','','overdue','cancelled','SBX-T1X900XM-F','H','cancelled','SBX-T1X900XM-H','C','cancelling','SBX-T1X900XM-C',0,'','',0,7226582400000000,1799069781069,1799069782098,1799069781073);
INSERT INTO "trips" VALUES(8,'01MBGEMNKCVX5GT01DD2GN',X'68656172732D726566756E646564',X'EA240791F5A2B5FE6682126D050D7820',9,'cancelling','customer_cancelled','','parallel','Zoë','Zoe@example.com','hears-refunded','cancelled','SBX-T01DD2GN-F','H','cancelled','SBX-T01DD2GN-H','','','',45000,'EUR','refunding',0,7226582400000000,1799069783660,1799069784096,1799069783667);
INSERT INTO "trips" VALUES(9,'01MBGEMNKPJRDJWA8HKP0C',X'68656172732D63616E63656C6C6564',X'B97984B8B36C1506E61C11D6061D5E60',10,'cancelling','customer_cancelled','','parallel','','','hears-cancelled','cancelled','SBX-WA8HKP0C-F','H','cancelled','SBX-WA8HKP0C-H','C','cancelling','SBX-WA8HKP0C-C',45000,'EUR','captured',0,7226582400000000,1799069783670,1799069784098,1799069783673);
INSERT INTO "trips" VALUES(10,'01MBGEMNKV53T21T9ESZXR',X'68656172732D72656675736564',X'9E4035FBA52836DDDD409AFFFEB91AF2',8,'cancelling','customer_cancelled','','parallel','','','hears-refused','cancelled','SBX-1T9ESZXR-F','H','cancelled','SBX-1T9ESZXR-H','NOCANCEL','cancelling','SBX-1T9ESZXR-C',0,'','',0,7226582400000000,1799069783675,1799069784101,1799069783677);
INSERT INTO "trips" VALUES(11,'01MBGEMNKZGWWS24ST3VXH',X'6E6F7469636564',X'2579C0ABF7C5C993840703BCB401BFA2',6,'confirmed','','','parallel','','','noticed','booked','SBX-24ST3VXH-F','H','booked','SBX-24ST3VXH-H','','','',45000,'EUR','captured',0,7226582400000000,1799069783679,1799069783684,1799069783684);
INSERT INTO "trips" VALUES(12,'01MBGEMNM607K124Q9S362',X'68656172732D766F69646564',X'22E7B806A1FAC5216842173C8CA18994',7,'aborting','customer_cancelled','','parallel','','','hears-voided','cancelled','SBX-24Q9S362-F','SILENT','cancelled','','','','',45000,'EUR','voiding',0,7226582400000000,1799069783686,1799069784103,0);
INSERT INTO "trips" VALUES(13,'01MBGEMNM89VMDM90STV1S',X'68656172732D6361707475726564',X'C92F677BDF7C11302EDB8253ECCB90F8',5,'pending','','','parallel','','','hears-captured','booked','SBX-M90STV1S-F','SLOW','booked','SBX-M90STV1S-H','','','',45000,'EUR','capturing',0,7226582400000000,1799069783689,1799069785789,0);
INSERT INTO "trips" VALUES(14,'01MBGEMP17NY2A59EWNJ13',X'68656172732D617574686F72697A6564',X'2A302DAF4D2E4CC35B8B675575AC73C9',2,'pending','','','parallel','Zoë','','hears-authorized','waiting','','H','waiting','','','','',45000,'EUR','authorizing',0,7226582400000000,1799069784103,1799069784103,0);
INSERT INTO "trips" VALUES(15,'01MBGEMP1D6A9PQNA0085T',X'68656172732D6465636C696E6564',X'4FB192AFD2B9DEB936516549DDDB71D7',2,'pending','','','parallel','','','hears-declined','waiting','','H','waiting','','','','',45000,'EUR','authorizing',0,7226582400000000,1799069784109,1799069784109,0);
INSERT INTO "trips" VALUES(16,'01MBGEMP1GYQV0WJP2TSZ1',X'68656172732D626F6F6B6564',X'FD215AB6A8A14F55B47CEB6406A550AF',4,'pending','','','parallel','','','hears-booked','booked','SBX-WJP2TSZ1-F','H','booked','SBX-WJP2TSZ1-H','C','requested','',0,'','',0,7226582400000000,1799069784112,1799069784118,0);
INSERT INTO "trips" VALUES(17,'01MBGEMP1PPYG84QVDMV7R',X'68656172732D72656A6563746564',X'E6780BBBB4FFEF63D32B24780DE37791',4,'pending','','','parallel','','','hears-rejected','booked','SBX-4QVDMV7R-F','H','booked','SBX-4QVDMV7R-H','FULL','requested','',0,'','',0,7226582400000000,1799069784118,1799069784120,0);
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "trips_migrations" VALUES(1,0,1,'2027-01-04 13:36:19');
INSERT INTO "trips_migrations" VALUES(2,1,1,'2027-01-04 13:36:19');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sagakit_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('trips_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('supplier_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('sandbox_migrations',2);
INSERT INTO "sqlite_sequence" VALUES('service_migrations',2);
COMMIT;
