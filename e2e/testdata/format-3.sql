PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-04 17:21:11');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-04 17:21:11');
INSERT INTO sagakit_migrations VALUES(3,2,1,'2027-01-04 17:21:11');
INSERT INTO sagakit_migrations VALUES(4,3,1,'2027-01-04 17:21:11');
INSERT INTO sagakit_migrations VALUES(5,4,1,'2027-01-04 17:21:11');
INSERT INTO sagakit_migrations VALUES(6,5,1,'2027-01-04 17:21:11');
CREATE TABLE sagakit_records (
    seq      INTEGER PRIMARY KEY,
    id       TEXT    NOT NULL,
    owner    TEXT    NOT NULL,
    version  INTEGER NOT NULL,
    attempts    INTEGER NOT NULL,
    flow     TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    target   TEXT    NOT NULL,
    due      INTEGER NOT NULL,
    holder   INTEGER NOT NULL,
    crashes  INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    error    TEXT    NOT NULL,
    trace    TEXT    NOT NULL,
    body     TEXT    NOT NULL
, priority INTEGER NOT NULL DEFAULT 0, grouped TEXT NOT NULL DEFAULT '', stage TEXT NOT NULL DEFAULT '', changed INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO sagakit_records VALUES(1,'01MBGVG9H89BC6D51BS93V','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","shortForm":true,"order":"parallel","endsAt":"2028-01-04T17:21:11.72Z","updatedAt":1799083271725,"legs":[{"id":"flight","kind":"flight","code":"aborted","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-D51BS93V-1"},{"id":"hotel","kind":"hotel","code":"FULL","suffix":"2","essential":true,"want":"released","seq":1,"standing":"released","end":"rejected","reason":"no places are left"}],"changes":[{"state":"failed","reason":"hotel_rejected","at":1799083271720}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'','-aborted',1799083271000);
INSERT INTO sagakit_records VALUES(2,'01MBGVG9H89BC6D51BS93V-1','flight',4,2,'01MBGVG9H89BC6D51BS93V','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619271,"leg":{"kind":"flight"},"reference":"SBX-D51BS93V-1"}',0,'cvjs9m','',0);
INSERT INTO sagakit_records VALUES(3,'01MBGVG9H89BC6D51BS93V-2','hotel',2,1,'01MBGVG9H89BC6D51BS93V','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"rejected","generation":1,"seq":1,"watchUntil":1830619271,"leg":{"kind":"hotel"},"reason":"no places are left"}',0,'1nmq42c','',0);
INSERT INTO sagakit_records VALUES(4,'01MBGVG9HEHS285FJD0ZSC','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799083271729,"legs":[{"id":"flight","kind":"flight","code":"confirmed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-5FJD0ZSC-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-5FJD0ZSC-2"}],"changes":[{"state":"done","at":1799083271726,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-5FJD0ZSC-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}',0,'','+confirmed',1799083271000);
INSERT INTO sagakit_records VALUES(5,'01MBGVG9HEHS285FJD0ZSC-p','payment',5,2,'01MBGVG9HEHS285FJD0ZSC','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-5FJD0ZSC-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(6,'01MBGVG9HEHS285FJD0ZSC-1','flight',2,1,'01MBGVG9HEHS285FJD0ZSC','','',4952683271728,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-5FJD0ZSC-1"}',2,'1jkicik','',0);
INSERT INTO sagakit_records VALUES(7,'01MBGVG9HEHS285FJD0ZSC-2','hotel',2,1,'01MBGVG9HEHS285FJD0ZSC','','',4952683271728,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-5FJD0ZSC-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(8,'01MBGVG9HJFNYENNCCKY0P','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","shortForm":true,"order":"parallel","fixedEnd":true,"endsAt":"2027-01-04T17:21:12.730451Z","updatedAt":1799083272753,"legs":[{"id":"flight","kind":"flight","code":"completed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-NNCCKY0P-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-NNCCKY0P-2"}],"changes":[{"state":"done","at":1799083271730}]},"ended":true}',0,'','-completed',1799083272000);
INSERT INTO sagakit_records VALUES(9,'01MBGVG9HJFNYENNCCKY0P-1','flight',2,1,'01MBGVG9HJFNYENNCCKY0P','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799083272,"leg":{"kind":"flight"},"reference":"SBX-NNCCKY0P-1"}',2,'gd1bam','',0);
INSERT INTO sagakit_records VALUES(10,'01MBGVG9HJFNYENNCCKY0P-2','hotel',2,1,'01MBGVG9HJFNYENNCCKY0P','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799083272,"leg":{"kind":"hotel"},"reference":"SBX-NNCCKY0P-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(11,'01MBGVGAJBMNA34ZX969Y1','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T17:21:12.779Z","updatedAt":1799083272792,"legs":[{"id":"flight","kind":"flight","code":"cancelled","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-4ZX969Y1-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-4ZX969Y1-2"}],"changes":[{"state":"done","at":1799083272779,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-4ZX969Y1-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"made","seq":1,"reference":"SBX-69Y1-R5YN3"}],"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'','-cancelled',1799083272000);
INSERT INTO sagakit_records VALUES(12,'01MBGVGAJBMNA34ZX969Y1-p','payment',6,2,'01MBGVGAJBMNA34ZX969Y1','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-4ZX969Y1-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(13,'01MBGVGAJBMNA34ZX969Y1-1','flight',4,2,'01MBGVGAJBMNA34ZX969Y1','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"flight"},"reference":"SBX-4ZX969Y1-1"}',0,'1xcsf5z','',0);
INSERT INTO sagakit_records VALUES(14,'01MBGVGAJBMNA34ZX969Y1-2','hotel',4,2,'01MBGVGAJBMNA34ZX969Y1','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"hotel"},"reference":"SBX-4ZX969Y1-2"}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(15,'01MBGVGAJGP322FXWYAYBP','trip',8,0,'','','',1799084172790,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T17:21:12.784Z","updatedAt":1799083272792,"legs":[{"id":"flight","kind":"flight","code":"flagged","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-FXWYAYBP-1"},{"id":"hotel","kind":"hotel","code":"NOCANCEL","suffix":"2","essential":true,"want":"released","seq":2,"standing":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","reference":"SBX-FXWYAYBP-2"}],"changes":[{"state":"done","at":1799083272784,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-FXWYAYBP-P"}}],"cancellation":{},"waits":[{"for":"cancellation","of":"2","since":1799083272790}]},"deadlines":[{"name":"attention","at":1799084172790}]}',0,'','+cancelling',1799083272000);
INSERT INTO sagakit_records VALUES(16,'01MBGVGAJGP322FXWYAYBP-p','payment',5,2,'01MBGVGAJGP322FXWYAYBP','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-FXWYAYBP-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(17,'01MBGVGAJGP322FXWYAYBP-1','flight',4,2,'01MBGVGAJGP322FXWYAYBP','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"flight"},"reference":"SBX-FXWYAYBP-1"}',0,'6gy0n5','',0);
INSERT INTO sagakit_records VALUES(18,'01MBGVGAJGP322FXWYAYBP-2','hotel',4,2,'01MBGVGAJGP322FXWYAYBP','','',0,0,0,0,'','','{"want":"released","known":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"hotel"},"reference":"SBX-FXWYAYBP-2"}',0,'1y0p10x','',0);
INSERT INTO sagakit_records VALUES(19,'01MBGVGAJBMNA34ZX969Y1-r5yn3','payment',2,1,'01MBGVGAJBMNA34ZX969Y1','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"amount":45000,"currency":"EUR","refunds":"01MBGVGAJBMNA34ZX969Y1-p","reference":"SBX-69Y1-R5YN3"}',0,'','',0);
INSERT INTO sagakit_records VALUES(20,'01MBGVGAJTTZW9F2TQ5MEV','trip',8,0,'','','',1799084174889,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T17:21:12.794Z","updatedAt":1799083274889,"legs":[{"id":"flight","kind":"flight","code":"refunding","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-F2TQ5MEV-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-F2TQ5MEV-2"}],"changes":[{"state":"done","at":1799083272794,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-F2TQ5MEV-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"sent"}],"settlements":[{"legs":["flight","hotel"]}],"waits":[{"for":"refund","of":"r5yn3","since":1799083274889}]},"deadlines":[{"name":"attention","at":1799084174889}]}',0,'','+cancelling',1799083274000);
INSERT INTO sagakit_records VALUES(21,'01MBGVGAJTTZW9F2TQ5MEV-p','payment',6,2,'01MBGVGAJTTZW9F2TQ5MEV','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-F2TQ5MEV-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(22,'01MBGVGAJTTZW9F2TQ5MEV-1','flight',4,2,'01MBGVGAJTTZW9F2TQ5MEV','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"flight"},"reference":"SBX-F2TQ5MEV-1"}',0,'1u3fqmi','',0);
INSERT INTO sagakit_records VALUES(23,'01MBGVGAJTTZW9F2TQ5MEV-2','hotel',4,2,'01MBGVGAJTTZW9F2TQ5MEV','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"hotel"},"reference":"SBX-F2TQ5MEV-2"}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(24,'01MBGVGAJY8BN4FNK055W0','trip',7,0,'','','',1799084174892,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","shortForm":true,"order":"parallel","endsAt":"2028-01-04T17:21:12.798Z","updatedAt":1799083274894,"legs":[{"id":"flight","kind":"flight","code":"noticed","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-FNK055W0-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-FNK055W0-2"},{"id":"car","kind":"car","code":"C","suffix":"3","want":"released","seq":1,"standing":"confirmed","reference":"SBX-FNK055W0-3"}],"changes":[{"state":"done","at":1799083272798}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799083274892}]},"deadlines":[{"name":"attention","at":1799084174892}]}',0,'','+cancelling',1799083274000);
INSERT INTO sagakit_records VALUES(25,'01MBGVGAJY8BN4FNK055W0-1','flight',4,2,'01MBGVGAJY8BN4FNK055W0','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"flight"},"reference":"SBX-FNK055W0-1"}',0,'1u1b7kl','',0);
INSERT INTO sagakit_records VALUES(26,'01MBGVGAJY8BN4FNK055W0-2','hotel',4,2,'01MBGVGAJY8BN4FNK055W0','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830619272,"leg":{"kind":"hotel"},"reference":"SBX-FNK055W0-2"}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(27,'01MBGVGAJY8BN4FNK055W0-3','car',3,1,'01MBGVGAJY8BN4FNK055W0','','',1799083274892,0,0,0,'','','{"want":"released","known":"confirmed","generation":2,"seq":1,"watchUntil":1830619272,"leg":{"kind":"car"},"reference":"SBX-FNK055W0-3"}',0,'h5qmxz','',0);
INSERT INTO sagakit_records VALUES(28,'01MBGVGAK18296YZR9VP4X','trip',6,0,'','','',4952683274885,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799083274885,"legs":[{"id":"flight","kind":"flight","code":"changing","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-YZR9VP4X-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"droppedBy":1,"wave":-1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-YZR9VP4X-2"},{"id":"hotel-2","kind":"hotel","code":"H","suffix":"bkgfg","essential":true,"price":30000,"terms":{"fees":[]},"addedBy":1,"wave":-1}],"changes":[{"state":"done","at":1799083272801,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-YZR9VP4X-P"}},{"state":"booking","at":1799083274885,"key":"2kfC9FCk+dU42G1gDVUUmg==","fingerprint":"Th38CTsZYMQw54+VyAiXBg==","charge":{"suffix":"phw23","amount":30000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952683274885}],"keys":[["flightCode","changing"],["hotelCode","H"]]}',0,'','+confirmed',1799083274000);
INSERT INTO sagakit_records VALUES(29,'01MBGVGAK18296YZR9VP4X-p','payment',5,2,'01MBGVGAK18296YZR9VP4X','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-YZR9VP4X-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(30,'01MBGVGAK18296YZR9VP4X-2','hotel',2,1,'01MBGVGAK18296YZR9VP4X','','',4952683272802,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-YZR9VP4X-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(31,'01MBGVGAK18296YZR9VP4X-1','flight',2,1,'01MBGVGAK18296YZR9VP4X','','',4952683272803,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-YZR9VP4X-1"}',2,'1ct6vmv','',0);
INSERT INTO sagakit_records VALUES(32,'01MBGVGAK55Z246V5GFY9V','trip',7,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799083272812,"legs":[{"id":"flight","kind":"flight","code":"disrupted","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-6V5GFY9V-1"},{"id":"hotel","kind":"hotel","code":"CLOSED","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"wave":-1,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-6V5GFY9V-2"}],"changes":[{"state":"done","at":1799083272805,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-6V5GFY9V-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","disrupted"]]}',0,'','+confirmed',1799083272000);
INSERT INTO sagakit_records VALUES(33,'01MBGVGAK55Z246V5GFY9V-p','payment',5,2,'01MBGVGAK55Z246V5GFY9V','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-6V5GFY9V-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(34,'01MBGVGAK55Z246V5GFY9V-2','hotel',4,2,'01MBGVGAK55Z246V5GFY9V','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-6V5GFY9V-2"}',0,'1vrq6hu','',0);
INSERT INTO sagakit_records VALUES(35,'01MBGVGAK55Z246V5GFY9V-1','flight',2,1,'01MBGVGAK55Z246V5GFY9V','','',4952683272807,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-6V5GFY9V-1"}',2,'1smfxeu','',0);
INSERT INTO sagakit_records VALUES(36,'01MBGVGAKDX7YWAYD6DMQP','trip',4,0,'','','',1799084174888,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","shortForm":true,"order":"sequential","endsAt":"2028-01-04T17:21:12.813Z","updatedAt":1799083274888,"legs":[{"id":"flight","kind":"flight","code":"aborting","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-AYD6DMQP-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"wave":1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-AYD6DMQP-2"},{"id":"car","kind":"car","code":"SILENT","suffix":"3","wave":2,"want":"released"}],"changes":[{"state":"undoing","reason":"customer_cancelled","at":1799083272813}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799083274888}]},"deadlines":[{"name":"attention","at":1799084174888}]}',0,'','+aborting',1799083274000);
INSERT INTO sagakit_records VALUES(37,'01MBGVGAKDX7YWAYD6DMQP-1','flight',2,1,'01MBGVGAKDX7YWAYD6DMQP','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830619272,"leg":{"kind":"flight"},"reference":"SBX-AYD6DMQP-1"}',2,'152p1cm','',0);
INSERT INTO sagakit_records VALUES(38,'01MBGVGAKEW4A21NWCF30B','trip',4,0,'','','',4952683272814,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799083274818,"legs":[{"id":"flight","kind":"flight","code":"capturing","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-1NWCF30B-1"},{"id":"hotel","kind":"hotel","code":"SLOW","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-1NWCF30B-2"}],"changes":[{"state":"booking","at":1799083272814,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":1,"standing":"held","reference":"SBX-1NWCF30B-P"}}]},"deadlines":[{"name":"booking","at":4952683272814}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}',0,'','+pending',1799083274000);
INSERT INTO sagakit_records VALUES(39,'01MBGVGAKEW4A21NWCF30B-p','payment',4,1,'01MBGVGAKEW4A21NWCF30B','','',1799083274818,0,0,0,'','','{"want":"confirmed","known":"held","generation":2,"seq":1,"amount":45000,"currency":"EUR","reference":"SBX-1NWCF30B-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(40,'01MBGVGAKDX7YWAYD6DMQP-2','hotel',2,1,'01MBGVGAKDX7YWAYD6DMQP','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830619272,"leg":{"kind":"hotel"},"reference":"SBX-AYD6DMQP-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(41,'01MBGVGAKEW4A21NWCF30B-1','flight',2,1,'01MBGVGAKEW4A21NWCF30B','','',4952683272817,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-1NWCF30B-1"}',2,'yn0tdv','',0);
INSERT INTO sagakit_records VALUES(42,'01MBGVGAKEW4A21NWCF30B-2','hotel',98,49,'01MBGVGAKEW4A21NWCF30B','','',4952683274818,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-1NWCF30B-2"}',2,'zopyh','',0);
INSERT INTO sagakit_records VALUES(43,'01MBGVGAKDX7YWAYD6DMQP-3','car',93,46,'01MBGVGAKDX7YWAYD6DMQP','','',1799083274888,0,0,0,'','','{"want":"released","known":"pending","generation":2,"watchUntil":1830619272,"leg":{"kind":"car"}}',0,'1kf0lxm','',0);
INSERT INTO sagakit_records VALUES(44,'01MBGVGCM3CA4CWJ3M66Z7','trip',1,0,'','','',4952683274883,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799083274883,"legs":[{"id":"flight","kind":"flight","code":"authorizing","suffix":"1","essential":true},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"details":{"beds":2}}],"changes":[{"state":"booking","at":1799083274883,"charge":{"suffix":"p","amount":45000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952683274883}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}',0,'','+pending',1799083274000);
INSERT INTO sagakit_records VALUES(45,'01MBGVGCM3CA4CWJ3M66Z7-p','payment',2,0,'01MBGVGCM3CA4CWJ3M66Z7','','',1799083274883,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","token":"card"}',0,'','',0);
INSERT INTO sagakit_records VALUES(46,'01MBGVGAK18296YZR9VP4X-phw23','payment',2,0,'01MBGVGAK18296YZR9VP4X','','',1799083274885,0,0,0,'','','{"want":"held","generation":1,"amount":30000,"currency":"EUR","token":"tok_s3cret"}',0,'','',0);
INSERT INTO sagakit_records VALUES(47,'01MBGVGAJTTZW9F2TQ5MEV-r5yn3','payment',1,0,'01MBGVGAJTTZW9F2TQ5MEV','','',1799083274889,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","refunds":"01MBGVGAJTTZW9F2TQ5MEV-p"}',0,'','',0);
INSERT INTO sagakit_records VALUES(49,'01MBGVGCMBG7XQ3F0NXFT2','trip.broadcast',1,0,'01MBGVGCMB2HK916XB6SA5','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"of":"flight","supplier":"flight","code":"NOBODY","at":1799083274891}}',0,'','',0);
INSERT INTO sagakit_records VALUES(51,'01MBGVGCMCM6JDP1XCYQC0','trip',3,0,'','','',1799083276000,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","endsAt":"2028-01-04T17:21:14.892Z","updatedAt":1799083274894,"legs":[{"id":"flight","kind":"flight","code":"pending","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-P1XCYQC0-1"},{"id":"hotel","kind":"hotel","code":"SILENT","suffix":"2","essential":true,"want":"held"}],"changes":[{"state":"booking","at":1799083274892}]},"deadlines":[{"name":"booking","at":1799083276000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}',0,'','+pending',1799083274000);
INSERT INTO sagakit_records VALUES(52,'01MBGVGCMCM6JDP1XCYQC0-1','flight',2,1,'01MBGVGCMCM6JDP1XCYQC0','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830619274,"leg":{"kind":"flight"},"reference":"SBX-P1XCYQC0-1"}',2,'1n1xsc9','',0);
INSERT INTO sagakit_records VALUES(53,'01MBGVGCMCM6JDP1XCYQC0-2','hotel',2,1,'01MBGVGCMCM6JDP1XCYQC0','','',1799083274901,0,0,0,'','','{"want":"held","known":"pending","generation":1,"tries":1,"watchUntil":1830619274,"leg":{"kind":"hotel"},"request":{"kind":"hotel","code":"SILENT"}}',0,'1kf0lxm','',0);
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL, taken INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_keys VALUES('trip.flightCode','authorizing',44,1799083274883677);
INSERT INTO sagakit_keys VALUES('trip.flightCode','capturing',38,1799083272814610);
INSERT INTO sagakit_keys VALUES('trip.flightCode','changing',28,1799083272801202);
INSERT INTO sagakit_keys VALUES('trip.flightCode','confirmed',4,1799083271726417);
INSERT INTO sagakit_keys VALUES('trip.flightCode','disrupted',32,1799083272805587);
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',51,1799083274892429);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4,1799083271726417);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',28,1799083272801202);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',44,1799083274883677);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',51,1799083274892429);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',38,1799083272814610);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBGVG9H89BC6D51BS93V',1799083271720,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBGVG9H89BC6D51BS93V',1799083271723,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBGVG9H89BC6D51BS93V',1799083271724,replace('<	FlightBooked	"SBX-D51BS93V-1"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBGVG9H89BC6D51BS93V',1799083271724,replace('>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBGVG9H89BC6D51BS93V',1799083271725,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBGVG9HEHS285FJD0ZSC',1799083271726,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBGVG9HEHS285FJD0ZSC',1799083271727,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBGVG9HEHS285FJD0ZSC',1799083271728,replace('<	HotelBooked	"SBX-5FJD0ZSC-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBGVG9HEHS285FJD0ZSC',1799083271728,replace('<	FlightBooked	"SBX-5FJD0ZSC-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBGVG9HEHS285FJD0ZSC',1799083271729,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBGVG9HJFNYENNCCKY0P',1799083271730,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBGVG9HJFNYENNCCKY0P',1799083271731,replace('<	FlightBooked	"SBX-NNCCKY0P-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBGVG9HJFNYENNCCKY0P',1799083271731,replace('<	HotelBooked	"SBX-NNCCKY0P-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBGVG9HJFNYENNCCKY0P',1799083272753,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBGVGAJBMNA34ZX969Y1',1799083272779,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBGVGAJBMNA34ZX969Y1',1799083272780,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBGVGAJBMNA34ZX969Y1',1799083272782,replace('<	HotelBooked	"SBX-4ZX969Y1-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBGVGAJBMNA34ZX969Y1',1799083272782,replace('<	FlightBooked	"SBX-4ZX969Y1-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBGVGAJBMNA34ZX969Y1',1799083272783,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBGVGAJGP322FXWYAYBP',1799083272784,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBGVGAJGP322FXWYAYBP',1799083272785,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBGVGAJGP322FXWYAYBP',1799083272786,replace('<	HotelBooked	"SBX-FXWYAYBP-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBGVGAJGP322FXWYAYBP',1799083272786,replace('<	FlightBooked	"SBX-FXWYAYBP-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBGVGAJGP322FXWYAYBP',1799083272787,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBGVGAJBMNA34ZX969Y1',1799083272788,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBGVGAJBMNA34ZX969Y1',1799083272789,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBGVGAJGP322FXWYAYBP',1799083272790,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBGVGAJBMNA34ZX969Y1',1799083272790,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBGVGAJGP322FXWYAYBP',1799083272791,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBGVGAJGP322FXWYAYBP',1799083272792,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	UpdateTrip	"cancelling: customer_cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBGVGAJBMNA34ZX969Y1',1799083272792,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBGVGAJTTZW9F2TQ5MEV',1799083272794,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBGVGAJTTZW9F2TQ5MEV',1799083272795,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBGVGAJTTZW9F2TQ5MEV',1799083272796,replace('<	HotelBooked	"SBX-F2TQ5MEV-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBGVGAJTTZW9F2TQ5MEV',1799083272796,replace('<	FlightBooked	"SBX-F2TQ5MEV-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBGVGAJTTZW9F2TQ5MEV',1799083272797,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBGVGAJY8BN4FNK055W0',1799083272798,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBGVGAJY8BN4FNK055W0',1799083272799,replace('<	CarBooked	"SBX-FNK055W0-3"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBGVGAJY8BN4FNK055W0',1799083272799,replace('<	FlightBooked	"SBX-FNK055W0-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBGVGAJY8BN4FNK055W0',1799083272799,replace('<	HotelBooked	"SBX-FNK055W0-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBGVGAK18296YZR9VP4X',1799083272801,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBGVGAK18296YZR9VP4X',1799083272802,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBGVGAK18296YZR9VP4X',1799083272802,replace('<	HotelBooked	"SBX-YZR9VP4X-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBGVGAK18296YZR9VP4X',1799083272803,replace('<	FlightBooked	"SBX-YZR9VP4X-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBGVGAK18296YZR9VP4X',1799083272804,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBGVGAK55Z246V5GFY9V',1799083272805,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBGVGAK55Z246V5GFY9V',1799083272806,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBGVGAK55Z246V5GFY9V',1799083272807,replace('<	HotelBooked	"SBX-6V5GFY9V-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBGVGAK55Z246V5GFY9V',1799083272807,replace('<	FlightBooked	"SBX-6V5GFY9V-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBGVGAK55Z246V5GFY9V',1799083272808,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBGVGAK9ZYZC3ZFAAFWE',1799083272809,replace('<	HotelWithdrawn	"CLOSED"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBGVGAK55Z246V5GFY9V',1799083272811,replace('<	HotelWithdrawn	"CLOSED"\n>	WithdrawHotel\n<	HotelCancelled\n>	UpdateTrip\n>	AnnounceTripDisruption\n>	FlagTrip	"hotel: the supplier has cancelled it"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBGVGAK55Z246V5GFY9V',1799083272812,replace('>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBGVGAKDX7YWAYD6DMQP',1799083272813,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBGVGAKEW4A21NWCF30B',1799083272814,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBGVGAKDX7YWAYD6DMQP',1799083272814,replace('<	FlightBooked	"SBX-AYD6DMQP-1"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBGVGAKEW4A21NWCF30B',1799083272815,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBGVGAKDX7YWAYD6DMQP',1799083272816,replace('<	HotelBooked	"SBX-AYD6DMQP-2"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBGVGAKEW4A21NWCF30B',1799083272817,replace('<	FlightBooked	"SBX-1NWCF30B-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(60,'01MBGVGAKEW4A21NWCF30B',1799083274818,replace('<	HotelBooked	"SBX-1NWCF30B-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(61,'01MBGVGCM3CA4CWJ3M66Z7',1799083274883,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(62,'01MBGVGAK18296YZR9VP4X',1799083274885,replace('>	RequestTripChange	"add hotel, drop hotel, charge 30000"\n<	TripChangeRequested\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(63,'01MBGVGAJTTZW9F2TQ5MEV',1799083274886,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(64,'01MBGVGAKDX7YWAYD6DMQP',1799083274888,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(65,'01MBGVGAJTTZW9F2TQ5MEV',1799083274888,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(66,'01MBGVGAJTTZW9F2TQ5MEV',1799083274889,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(67,'01MBGVGCM9FMF0WKR3PTY4',1799083274889,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(68,'01MBGVGCMB2HK916XB6SA5',1799083274891,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(69,'01MBGVGAJY8BN4FNK055W0',1799083274892,replace('<	FlightWithdrawn	"noticed"\n>	WithdrawFlight\n<	FlightCancelled\n>	CancelCar\n>	CancelHotel\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(70,'01MBGVGCMCM6JDP1XCYQC0',1799083274892,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(71,'01MBGVGAJY8BN4FNK055W0',1799083274892,replace('>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(72,'01MBGVGCMCM6JDP1XCYQC0',1799083274894,replace('operator	MoveTripDeadline	"to 2027-01-04T17:21:16Z"\n<	TripDeadlineMoved\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(73,'01MBGVGAJY8BN4FNK055W0',1799083274894,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(74,'01MBGVGCMCM6JDP1XCYQC0',1799083274894,replace('<	FlightBooked	"SBX-P1XCYQC0-1"\n>	UpdateTrip\n','\n',char(10)));
CREATE TABLE sagakit_inbox (
    id TEXT    NOT NULL PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE sagakit_leases (
    holder INTEGER PRIMARY KEY,
    beat  INTEGER NOT NULL
) STRICT;
CREATE TABLE sagakit_paused (queue TEXT NOT NULL PRIMARY KEY) STRICT;
INSERT INTO sagakit_paused VALUES('payment');
INSERT INTO sagakit_paused VALUES('car');
CREATE TABLE sagakit_database (id TEXT NOT NULL) STRICT;
INSERT INTO sagakit_database VALUES('8a701da4634d6594');
CREATE TABLE sagakit_subscribers (
    owner  TEXT NOT NULL,
    kind   TEXT NOT NULL,
    holder INTEGER NOT NULL,
    PRIMARY KEY (owner, kind, holder)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_subscribers VALUES('car','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('extra','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('flight','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('hotel','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('mail','.retired',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('mail.inbox','.retired',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('payment','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('sagakit.outbox','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.broadcast','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarBooked',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarCancelRefused',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarCancelled',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarChanged',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarHeld',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarMissing',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarRejected',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarStuck',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarUpdated',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarWithdrawn',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraBooked',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraCancelRefused',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraCancelled',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraChanged',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraHeld',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraMissing',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraRejected',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraStuck',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraUpdated',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraWithdrawn',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightBooked',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightCancelRefused',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightCancelled',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightChanged',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightHeld',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightMissing',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightRejected',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightStuck',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightUpdated',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightWithdrawn',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelBooked',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelCancelRefused',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelCancelled',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelChanged',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelHeld',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelMissing',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelRejected',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelStuck',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelUpdated',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelWithdrawn',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentAuthorized',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentCaptureDeclined',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentCaptured',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentDeclined',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentDisputed',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentNeedsAction',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefundFailed',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefunded',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefused',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentUpdated',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentVoided',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripCancelRequested',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripChangeRequested',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripCreated',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripDeadlineMoved',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripResolved',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripRestored',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripRetryRequested',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('webhook','.retired',445527101420137312);
INSERT INTO sagakit_subscribers VALUES('webhook.inbox','.retired',445527101420137312);
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-04 17:21:11');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-04 17:21:11');
INSERT INTO trips_migrations VALUES(3,2,1,'2027-01-04 17:21:11');
INSERT INTO trips_migrations VALUES(4,3,1,'2027-01-04 17:21:11');
CREATE TABLE trips (
    seq             INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    idempotency_key BLOB,
    fingerprint     BLOB,
    status          TEXT    NOT NULL,
    attention       TEXT    NOT NULL DEFAULT '',
    reference       TEXT    NOT NULL,
    email           TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    settled_at      INTEGER NOT NULL DEFAULT 0,
    papers          TEXT    NOT NULL
) STRICT;
INSERT INTO trips VALUES(1,'01MBGVG9H89BC6D51BS93V',X'6b',X'b79c768a44aae8d0404c11c0c837825c','aborted','','','',1799083271720,1799083271725,'{}');
INSERT INTO trips VALUES(2,'01MBGVG9HEHS285FJD0ZSC',NULL,NULL,'confirmed','','','zoe@example.com',1799083271726,1799083271729,'{"customer":{"name":"Zoë","email":"zoe@example.com"}}');
INSERT INTO trips VALUES(3,'01MBGVG9HJFNYENNCCKY0P',NULL,NULL,'completed','','','',1799083271730,1799083271731,'{}');
INSERT INTO trips VALUES(4,'01MBGVGAJBMNA34ZX969Y1',NULL,NULL,'cancelled','','','',1799083272779,1799083272783,'{}');
INSERT INTO trips VALUES(5,'01MBGVGAJGP322FXWYAYBP',NULL,NULL,'cancelling','hotel: the cancellation was refused: this booking cannot be cancelled','','',1799083272784,1799083272787,'{}');
INSERT INTO trips VALUES(6,'01MBGVGAJTTZW9F2TQ5MEV',NULL,NULL,'cancelling','','','',1799083272794,1799083272797,'{}');
INSERT INTO trips VALUES(7,'01MBGVGAJY8BN4FNK055W0',NULL,NULL,'cancelling','','','',1799083272798,1799083272799,'{}');
INSERT INTO trips VALUES(8,'01MBGVGAK18296YZR9VP4X',NULL,NULL,'confirmed','','','',1799083272801,1799083272804,'{}');
INSERT INTO trips VALUES(9,'01MBGVGAK55Z246V5GFY9V',NULL,NULL,'confirmed','hotel: the supplier has cancelled it','','',1799083272805,1799083272808,'{}');
INSERT INTO trips VALUES(10,'01MBGVGAKDX7YWAYD6DMQP',NULL,NULL,'aborting','','','',1799083272813,0,'{}');
INSERT INTO trips VALUES(11,'01MBGVGAKEW4A21NWCF30B',NULL,NULL,'pending','','','',1799083272814,0,'{}');
INSERT INTO trips VALUES(12,'01MBGVGCM3CA4CWJ3M66Z7',NULL,NULL,'pending','','','',1799083274883,0,'{"legs":[{},{"details":{"beds":2}}]}');
INSERT INTO trips VALUES(13,'01MBGVGCMCM6JDP1XCYQC0',NULL,NULL,'pending','','','',1799083274892,0,'{}');
CREATE TABLE trips_terms (
    term TEXT    NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (term, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO trips_terms VALUES('# SBX-1NWCF30B-1',11);
INSERT INTO trips_terms VALUES('# SBX-1NWCF30B-2',11);
INSERT INTO trips_terms VALUES('# SBX-1NWCF30B-P',11);
INSERT INTO trips_terms VALUES('# SBX-4ZX969Y1-1',4);
INSERT INTO trips_terms VALUES('# SBX-4ZX969Y1-2',4);
INSERT INTO trips_terms VALUES('# SBX-4ZX969Y1-P',4);
INSERT INTO trips_terms VALUES('# SBX-5FJD0ZSC-1',2);
INSERT INTO trips_terms VALUES('# SBX-5FJD0ZSC-2',2);
INSERT INTO trips_terms VALUES('# SBX-5FJD0ZSC-P',2);
INSERT INTO trips_terms VALUES('# SBX-69Y1-R5YN3',4);
INSERT INTO trips_terms VALUES('# SBX-6V5GFY9V-1',9);
INSERT INTO trips_terms VALUES('# SBX-6V5GFY9V-2',9);
INSERT INTO trips_terms VALUES('# SBX-6V5GFY9V-P',9);
INSERT INTO trips_terms VALUES('# SBX-AYD6DMQP-1',10);
INSERT INTO trips_terms VALUES('# SBX-AYD6DMQP-2',10);
INSERT INTO trips_terms VALUES('# SBX-D51BS93V-1',1);
INSERT INTO trips_terms VALUES('# SBX-F2TQ5MEV-1',6);
INSERT INTO trips_terms VALUES('# SBX-F2TQ5MEV-2',6);
INSERT INTO trips_terms VALUES('# SBX-F2TQ5MEV-P',6);
INSERT INTO trips_terms VALUES('# SBX-FNK055W0-1',7);
INSERT INTO trips_terms VALUES('# SBX-FNK055W0-2',7);
INSERT INTO trips_terms VALUES('# SBX-FNK055W0-3',7);
INSERT INTO trips_terms VALUES('# SBX-FXWYAYBP-1',5);
INSERT INTO trips_terms VALUES('# SBX-FXWYAYBP-2',5);
INSERT INTO trips_terms VALUES('# SBX-FXWYAYBP-P',5);
INSERT INTO trips_terms VALUES('# SBX-NNCCKY0P-1',3);
INSERT INTO trips_terms VALUES('# SBX-NNCCKY0P-2',3);
INSERT INTO trips_terms VALUES('# SBX-P1XCYQC0-1',13);
INSERT INTO trips_terms VALUES('# SBX-YZR9VP4X-1',8);
INSERT INTO trips_terms VALUES('# SBX-YZR9VP4X-2',8);
INSERT INTO trips_terms VALUES('# SBX-YZR9VP4X-P',8);
INSERT INTO trips_terms VALUES('car C',7);
INSERT INTO trips_terms VALUES('car SILENT',10);
INSERT INTO trips_terms VALUES('flight aborted',1);
INSERT INTO trips_terms VALUES('flight aborting',10);
INSERT INTO trips_terms VALUES('flight authorizing',12);
INSERT INTO trips_terms VALUES('flight cancelled',4);
INSERT INTO trips_terms VALUES('flight capturing',11);
INSERT INTO trips_terms VALUES('flight changing',8);
INSERT INTO trips_terms VALUES('flight completed',3);
INSERT INTO trips_terms VALUES('flight confirmed',2);
INSERT INTO trips_terms VALUES('flight disrupted',9);
INSERT INTO trips_terms VALUES('flight flagged',5);
INSERT INTO trips_terms VALUES('flight noticed',7);
INSERT INTO trips_terms VALUES('flight pending',13);
INSERT INTO trips_terms VALUES('flight refunding',6);
INSERT INTO trips_terms VALUES('hotel CLOSED',9);
INSERT INTO trips_terms VALUES('hotel FULL',1);
INSERT INTO trips_terms VALUES('hotel H',2);
INSERT INTO trips_terms VALUES('hotel H',3);
INSERT INTO trips_terms VALUES('hotel H',4);
INSERT INTO trips_terms VALUES('hotel H',6);
INSERT INTO trips_terms VALUES('hotel H',7);
INSERT INTO trips_terms VALUES('hotel H',8);
INSERT INTO trips_terms VALUES('hotel H',10);
INSERT INTO trips_terms VALUES('hotel H',12);
INSERT INTO trips_terms VALUES('hotel NOCANCEL',5);
INSERT INTO trips_terms VALUES('hotel SILENT',13);
INSERT INTO trips_terms VALUES('hotel SLOW',11);
CREATE TABLE trips_ledger (
    seq                INTEGER PRIMARY KEY,
    at                 INTEGER NOT NULL,
    trip_id            TEXT    NOT NULL,
    reference          TEXT    NOT NULL,
    type               TEXT    NOT NULL,
    amount             INTEGER NOT NULL,
    currency           TEXT    NOT NULL,
    suffix             TEXT    NOT NULL,
    leg                TEXT    NOT NULL,
    provider_reference TEXT    NOT NULL
) STRICT;
INSERT INTO trips_ledger VALUES(1,1799083271729,'01MBGVG9HEHS285FJD0ZSC','','charge',45000,'EUR','p','','SBX-5FJD0ZSC-P');
INSERT INTO trips_ledger VALUES(2,1799083272783,'01MBGVGAJBMNA34ZX969Y1','','charge',45000,'EUR','p','','SBX-4ZX969Y1-P');
INSERT INTO trips_ledger VALUES(3,1799083272787,'01MBGVGAJGP322FXWYAYBP','','charge',45000,'EUR','p','','SBX-FXWYAYBP-P');
INSERT INTO trips_ledger VALUES(4,1799083272792,'01MBGVGAJBMNA34ZX969Y1','','refund',45000,'EUR','r5yn3','','SBX-69Y1-R5YN3');
INSERT INTO trips_ledger VALUES(5,1799083272797,'01MBGVGAJTTZW9F2TQ5MEV','','charge',45000,'EUR','p','','SBX-F2TQ5MEV-P');
INSERT INTO trips_ledger VALUES(6,1799083272804,'01MBGVGAK18296YZR9VP4X','','charge',45000,'EUR','p','','SBX-YZR9VP4X-P');
INSERT INTO trips_ledger VALUES(7,1799083272808,'01MBGVGAK55Z246V5GFY9V','','charge',45000,'EUR','p','','SBX-6V5GFY9V-P');
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-04 17:21:11');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-04 17:21:11');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('hotel','01MBGVGAK9VFAKG3TMTP07',1799083272809);
INSERT INTO supplier_callbacks VALUES('flight','01MBGVGCM9J1WRZ6NXCH13',1799083274889);
INSERT INTO supplier_callbacks VALUES('flight','01MBGVGCMBMX3QFDCHZKGC',1799083274891);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-04 17:21:11');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-04 17:21:11');
INSERT INTO sandbox_migrations VALUES(3,2,1,'2027-01-04 17:21:11');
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
INSERT INTO sandbox_bookings VALUES('01MBGVG9H89BC6D51BS93V-1','flight','aborted','cancelled',1,1799083271723,0);
INSERT INTO sandbox_bookings VALUES('01MBGVG9H89BC6D51BS93V-2','hotel','FULL','rejected',1,1799083271723,0);
INSERT INTO sandbox_bookings VALUES('01MBGVG9HEHS285FJD0ZSC-2','hotel','H','booked',1,1799083271727,0);
INSERT INTO sandbox_bookings VALUES('01MBGVG9HEHS285FJD0ZSC-1','flight','confirmed','booked',1,1799083271727,0);
INSERT INTO sandbox_bookings VALUES('01MBGVG9HJFNYENNCCKY0P-2','hotel','H','booked',1,1799083271731,0);
INSERT INTO sandbox_bookings VALUES('01MBGVG9HJFNYENNCCKY0P-1','flight','completed','booked',1,1799083271731,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJBMNA34ZX969Y1-1','flight','cancelled','cancelled',1,1799083272781,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJBMNA34ZX969Y1-2','hotel','H','cancelled',1,1799083272781,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJGP322FXWYAYBP-1','flight','flagged','cancelled',1,1799083272786,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJGP322FXWYAYBP-2','hotel','NOCANCEL','booked',1,1799083272786,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJTTZW9F2TQ5MEV-1','flight','refunding','cancelled',1,1799083272796,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJTTZW9F2TQ5MEV-2','hotel','H','cancelled',1,1799083272796,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJY8BN4FNK055W0-1','flight','noticed','cancelled',1,1799083272799,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJY8BN4FNK055W0-2','hotel','H','cancelled',1,1799083272799,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAJY8BN4FNK055W0-3','car','C','booked',1,1799083272799,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAK18296YZR9VP4X-2','hotel','H','booked',1,1799083272802,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAK18296YZR9VP4X-1','flight','changing','booked',1,1799083272803,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAK55Z246V5GFY9V-2','hotel','CLOSED','cancelled',1,1799083272806,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAK55Z246V5GFY9V-1','flight','disrupted','booked',1,1799083272807,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAKDX7YWAYD6DMQP-1','flight','aborting','booked',1,1799083272814,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAKDX7YWAYD6DMQP-2','hotel','H','booked',1,1799083272815,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAKEW4A21NWCF30B-1','flight','capturing','booked',1,1799083272816,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAKEW4A21NWCF30B-2','hotel','SLOW','booked',1,1799083272817,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGAKDX7YWAYD6DMQP-3','car','SILENT','pending',1,1799083272817,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGCMCM6JDP1XCYQC0-1','flight','pending','booked',1,1799083274893,0);
INSERT INTO sandbox_bookings VALUES('01MBGVGCMCM6JDP1XCYQC0-2','hotel','SILENT','pending',1,1799083274893,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL, behaviour TEXT NOT NULL DEFAULT '', asked_at BIGINT NOT NULL DEFAULT 0);
INSERT INTO sandbox_payments VALUES('01MBGVG9HEHS285FJD0ZSC-p','captured',45000,'',1799083271726);
INSERT INTO sandbox_payments VALUES('01MBGVGAJBMNA34ZX969Y1-p','captured',45000,'',1799083272780);
INSERT INTO sandbox_payments VALUES('01MBGVGAJGP322FXWYAYBP-p','captured',45000,'',1799083272784);
INSERT INTO sandbox_payments VALUES('01MBGVGAJTTZW9F2TQ5MEV-p','captured',45000,'',1799083272795);
INSERT INTO sandbox_payments VALUES('01MBGVGAK18296YZR9VP4X-p','captured',45000,'',1799083272801);
INSERT INTO sandbox_payments VALUES('01MBGVGAK55Z246V5GFY9V-p','captured',45000,'',1799083272806);
INSERT INTO sandbox_payments VALUES('01MBGVGAKEW4A21NWCF30B-p','authorized',45000,'',1799083272815);
CREATE TABLE sandbox_refunds (
    payment_id TEXT   NOT NULL,
    id         TEXT   NOT NULL,
    amount     BIGINT NOT NULL,
    status     TEXT   NOT NULL,
    PRIMARY KEY (payment_id, id)
);
INSERT INTO sandbox_refunds VALUES('01MBGVGAJBMNA34ZX969Y1-p','01MBGVGAJBMNA34ZX969Y1-r5yn3',45000,'refunded');
CREATE TABLE sandbox_callbacks (
    type       TEXT   NOT NULL,
    payment_id TEXT   NOT NULL,
    refund_id  TEXT   NOT NULL,
    due        BIGINT NOT NULL,
    PRIMARY KEY (type, payment_id, refund_id)
);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-04 17:21:11');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-04 17:21:11');
INSERT INTO service_migrations VALUES(3,2,1,'2027-01-04 17:21:11');
CREATE TABLE service_suppliers (
    name TEXT NOT NULL PRIMARY KEY,
    mode TEXT NOT NULL
);
INSERT INTO service_suppliers VALUES('flight','sandbox');
INSERT INTO service_suppliers VALUES('hotel','sandbox');
INSERT INTO service_suppliers VALUES('car','sandbox');
INSERT INTO service_suppliers VALUES('extra','sandbox');
INSERT INTO service_suppliers VALUES('payment','sandbox');
CREATE TABLE service_restored (marked BIGINT NOT NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('sagakit_migrations',6);
INSERT INTO sqlite_sequence VALUES('trips_migrations',4);
INSERT INTO sqlite_sequence VALUES('supplier_migrations',2);
INSERT INTO sqlite_sequence VALUES('sandbox_migrations',3);
INSERT INTO sqlite_sequence VALUES('service_migrations',3);
CREATE UNIQUE INDEX sagakit_records_id ON sagakit_records (id, owner);
CREATE INDEX sagakit_records_failed ON sagakit_records (id, owner) WHERE failures > 0;
CREATE INDEX sagakit_records_flow ON sagakit_records (flow) WHERE flow <> '';
CREATE INDEX sagakit_history_flow ON sagakit_history (flow);
CREATE INDEX sagakit_inbox_at ON sagakit_inbox (at);
CREATE INDEX sagakit_records_due ON sagakit_records (owner, priority, due, grouped) WHERE due > 0;
CREATE INDEX sagakit_records_stage ON sagakit_records (owner, stage, changed) WHERE stage <> '';
CREATE UNIQUE INDEX trips_key ON trips (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX trips_status ON trips (status);
CREATE INDEX trips_attention ON trips (seq) WHERE attention <> '';
CREATE INDEX trips_reference ON trips (reference) WHERE reference <> '';
CREATE INDEX trips_email ON trips (email) WHERE email <> '';
CREATE INDEX trips_created ON trips (created_at);
CREATE INDEX trips_ledger_at ON trips_ledger (at);
CREATE INDEX supplier_callbacks_received ON supplier_callbacks (received_at);
CREATE INDEX sandbox_seats ON sandbox_bookings (supplier, code) WHERE seated = 1;
COMMIT;
