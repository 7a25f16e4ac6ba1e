PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-04 20:24:06');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-04 20:24:06');
INSERT INTO sagakit_migrations VALUES(3,2,1,'2027-01-04 20:24:06');
INSERT INTO sagakit_migrations VALUES(4,3,1,'2027-01-04 20:24:06');
INSERT INTO sagakit_migrations VALUES(5,4,1,'2027-01-04 20:24:06');
INSERT INTO sagakit_migrations VALUES(6,5,1,'2027-01-04 20:24:06');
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
INSERT INTO sagakit_records VALUES(1,'01MBH5Z71YBC4P4JYWW877','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","shortForm":true,"order":"parallel","sandbox":true,"endsAt":"2028-01-04T20:24:06.462Z","updatedAt":1799094246466,"legs":[{"id":"flight","kind":"flight","code":"aborted","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-4JYWW877-1"},{"id":"hotel","kind":"hotel","code":"FULL","suffix":"2","essential":true,"want":"released","seq":1,"standing":"released","end":"rejected","reason":"no places are left"}],"changes":[{"state":"failed","reason":"hotel_rejected","at":1799094246462}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'','-aborted',1799094246000);
INSERT INTO sagakit_records VALUES(2,'01MBH5Z71YBC4P4JYWW877-1','flight',4,2,'01MBH5Z71YBC4P4JYWW877','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630246,"leg":{"kind":"flight"},"reference":"SBX-4JYWW877-1"}',0,'cvjs9m','',0);
INSERT INTO sagakit_records VALUES(3,'01MBH5Z71YBC4P4JYWW877-2','hotel',2,1,'01MBH5Z71YBC4P4JYWW877','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"rejected","generation":1,"seq":1,"watchUntil":1830630246,"leg":{"kind":"hotel"},"reason":"no places are left","brief":{"code":"FULL"}}',0,'1nmq42c','',0);
INSERT INTO sagakit_records VALUES(4,'01MBH5Z7245QBG0PAFCJGQ','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799094246472,"legs":[{"id":"flight","kind":"flight","code":"confirmed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-0PAFCJGQ-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-0PAFCJGQ-2"}],"changes":[{"state":"done","at":1799094246468,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-0PAFCJGQ-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}',0,'','+confirmed',1799094246000);
INSERT INTO sagakit_records VALUES(5,'01MBH5Z7245QBG0PAFCJGQ-p','payment',5,2,'01MBH5Z7245QBG0PAFCJGQ','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-0PAFCJGQ-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(6,'01MBH5Z7245QBG0PAFCJGQ-1','flight',2,1,'01MBH5Z7245QBG0PAFCJGQ','','',4952694246470,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-0PAFCJGQ-1","brief":{"currency":"EUR"}}',2,'1jkicik','',0);
INSERT INTO sagakit_records VALUES(7,'01MBH5Z7245QBG0PAFCJGQ-2','hotel',2,1,'01MBH5Z7245QBG0PAFCJGQ','','',4952694246471,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-0PAFCJGQ-2","brief":{"currency":"EUR"}}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(8,'01MBH5Z729C8Y9K7P7XWYS','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","shortForm":true,"order":"parallel","sandbox":true,"fixedEnd":true,"endsAt":"2027-01-04T20:24:07.4736Z","updatedAt":1799094247493,"legs":[{"id":"flight","kind":"flight","code":"completed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-K7P7XWYS-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-K7P7XWYS-2"}],"changes":[{"state":"done","at":1799094246473}]},"ended":true}',0,'','-completed',1799094247000);
INSERT INTO sagakit_records VALUES(9,'01MBH5Z729C8Y9K7P7XWYS-1','flight',2,1,'01MBH5Z729C8Y9K7P7XWYS','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799094247,"leg":{"kind":"flight"},"reference":"SBX-K7P7XWYS-1"}',2,'gd1bam','',0);
INSERT INTO sagakit_records VALUES(10,'01MBH5Z729C8Y9K7P7XWYS-2','hotel',2,1,'01MBH5Z729C8Y9K7P7XWYS','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799094247,"leg":{"kind":"hotel"},"reference":"SBX-K7P7XWYS-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(11,'01MBH5Z8318RA0PSV58SE5','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"endsAt":"2028-01-04T20:24:07.521Z","updatedAt":1799094247534,"legs":[{"id":"flight","kind":"flight","code":"cancelled","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-PSV58SE5-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-PSV58SE5-2"}],"changes":[{"state":"done","at":1799094247521,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-PSV58SE5-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"made","seq":1,"reference":"SBX-8SE5-R5YN3"}],"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'','-cancelled',1799094247000);
INSERT INTO sagakit_records VALUES(12,'01MBH5Z8318RA0PSV58SE5-p','payment',6,2,'01MBH5Z8318RA0PSV58SE5','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-PSV58SE5-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(13,'01MBH5Z8318RA0PSV58SE5-1','flight',4,2,'01MBH5Z8318RA0PSV58SE5','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"flight"},"reference":"SBX-PSV58SE5-1","brief":{"currency":"EUR"}}',0,'1xcsf5z','',0);
INSERT INTO sagakit_records VALUES(14,'01MBH5Z8318RA0PSV58SE5-2','hotel',4,2,'01MBH5Z8318RA0PSV58SE5','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"hotel"},"reference":"SBX-PSV58SE5-2","brief":{"currency":"EUR"}}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(15,'01MBH5Z836ES92BWC7BJAC','trip',8,0,'','','',1799095147531,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"endsAt":"2028-01-04T20:24:07.526Z","updatedAt":1799094247532,"legs":[{"id":"flight","kind":"flight","code":"flagged","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-BWC7BJAC-1"},{"id":"hotel","kind":"hotel","code":"NOCANCEL","suffix":"2","essential":true,"want":"released","seq":2,"standing":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","reference":"SBX-BWC7BJAC-2"}],"changes":[{"state":"done","at":1799094247526,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-BWC7BJAC-P"}}],"cancellation":{},"waits":[{"for":"cancellation","of":"2","since":1799094247531}]},"deadlines":[{"name":"attention","at":1799095147531}]}',0,'','+cancelling',1799094247000);
INSERT INTO sagakit_records VALUES(16,'01MBH5Z836ES92BWC7BJAC-p','payment',5,2,'01MBH5Z836ES92BWC7BJAC','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-BWC7BJAC-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(17,'01MBH5Z836ES92BWC7BJAC-1','flight',4,2,'01MBH5Z836ES92BWC7BJAC','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"flight"},"reference":"SBX-BWC7BJAC-1","brief":{"currency":"EUR"}}',0,'6gy0n5','',0);
INSERT INTO sagakit_records VALUES(18,'01MBH5Z836ES92BWC7BJAC-2','hotel',4,2,'01MBH5Z836ES92BWC7BJAC','','',0,0,0,0,'','','{"want":"released","known":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"hotel"},"reference":"SBX-BWC7BJAC-2","brief":{"currency":"EUR"}}',0,'1y0p10x','',0);
INSERT INTO sagakit_records VALUES(19,'01MBH5Z8318RA0PSV58SE5-r5yn3','payment',2,1,'01MBH5Z8318RA0PSV58SE5','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"amount":45000,"currency":"EUR","refunds":"01MBH5Z8318RA0PSV58SE5-p","reference":"SBX-8SE5-R5YN3"}',0,'','',0);
INSERT INTO sagakit_records VALUES(20,'01MBH5Z83F24B7HFD2ZMR6','trip',8,0,'','','',1799095149623,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"endsAt":"2028-01-04T20:24:07.535Z","updatedAt":1799094249623,"legs":[{"id":"flight","kind":"flight","code":"refunding","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-HFD2ZMR6-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-HFD2ZMR6-2"}],"changes":[{"state":"done","at":1799094247535,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-HFD2ZMR6-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"sent"}],"settlements":[{"legs":["flight","hotel"]}],"waits":[{"for":"refund","of":"r5yn3","since":1799094249623}]},"deadlines":[{"name":"attention","at":1799095149623}]}',0,'','+cancelling',1799094249000);
INSERT INTO sagakit_records VALUES(21,'01MBH5Z83F24B7HFD2ZMR6-p','payment',6,2,'01MBH5Z83F24B7HFD2ZMR6','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-HFD2ZMR6-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(22,'01MBH5Z83F24B7HFD2ZMR6-1','flight',4,2,'01MBH5Z83F24B7HFD2ZMR6','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"flight"},"reference":"SBX-HFD2ZMR6-1","brief":{"currency":"EUR"}}',0,'1u3fqmi','',0);
INSERT INTO sagakit_records VALUES(23,'01MBH5Z83F24B7HFD2ZMR6-2','hotel',4,2,'01MBH5Z83F24B7HFD2ZMR6','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"hotel"},"reference":"SBX-HFD2ZMR6-2","brief":{"currency":"EUR"}}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(24,'01MBH5Z83KB7J6CW869V0D','trip',7,0,'','','',1799095149626,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","shortForm":true,"order":"parallel","sandbox":true,"endsAt":"2028-01-04T20:24:07.539Z","updatedAt":1799094249629,"legs":[{"id":"flight","kind":"flight","code":"noticed","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-CW869V0D-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-CW869V0D-2"},{"id":"car","kind":"car","code":"C","suffix":"3","want":"released","seq":1,"standing":"confirmed","reference":"SBX-CW869V0D-3"}],"changes":[{"state":"done","at":1799094247539}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799094249626}]},"deadlines":[{"name":"attention","at":1799095149626}]}',0,'','+cancelling',1799094249000);
INSERT INTO sagakit_records VALUES(25,'01MBH5Z83KB7J6CW869V0D-1','flight',4,2,'01MBH5Z83KB7J6CW869V0D','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"flight"},"reference":"SBX-CW869V0D-1"}',0,'1u1b7kl','',0);
INSERT INTO sagakit_records VALUES(26,'01MBH5Z83KB7J6CW869V0D-2','hotel',4,2,'01MBH5Z83KB7J6CW869V0D','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830630247,"leg":{"kind":"hotel"},"reference":"SBX-CW869V0D-2"}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(27,'01MBH5Z83KB7J6CW869V0D-3','car',3,1,'01MBH5Z83KB7J6CW869V0D','','',1799094249626,0,0,0,'','','{"want":"released","known":"confirmed","generation":2,"seq":1,"watchUntil":1830630247,"leg":{"kind":"car"},"reference":"SBX-CW869V0D-3"}',0,'h5qmxz','',0);
INSERT INTO sagakit_records VALUES(28,'01MBH5Z83PXQ3KSZ9D3WGS','trip',6,0,'','','',4952694249620,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799094249620,"legs":[{"id":"flight","kind":"flight","code":"changing","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-SZ9D3WGS-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"droppedBy":1,"wave":-1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-SZ9D3WGS-2"},{"id":"hotel-2","kind":"hotel","code":"H","suffix":"bkgfg","essential":true,"price":30000,"terms":{"fees":[]},"addedBy":1,"wave":-1}],"changes":[{"state":"done","at":1799094247542,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-SZ9D3WGS-P"}},{"state":"booking","at":1799094249620,"key":"2kfC9FCk+dU42G1gDVUUmg==","fingerprint":"Th38CTsZYMQw54+VyAiXBg==","charge":{"suffix":"phw23","amount":30000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952694249620}],"keys":[["flightCode","changing"],["hotelCode","H"]]}',0,'','+confirmed',1799094249000);
INSERT INTO sagakit_records VALUES(29,'01MBH5Z83PXQ3KSZ9D3WGS-p','payment',5,2,'01MBH5Z83PXQ3KSZ9D3WGS','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-SZ9D3WGS-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(30,'01MBH5Z83PXQ3KSZ9D3WGS-2','hotel',2,1,'01MBH5Z83PXQ3KSZ9D3WGS','','',4952694247543,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-SZ9D3WGS-2","brief":{"currency":"EUR"}}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(31,'01MBH5Z83PXQ3KSZ9D3WGS-1','flight',2,1,'01MBH5Z83PXQ3KSZ9D3WGS','','',4952694247544,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-SZ9D3WGS-1","brief":{"currency":"EUR"}}',2,'1ct6vmv','',0);
INSERT INTO sagakit_records VALUES(32,'01MBH5Z83TDAQ93PJZC3WH','trip',7,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799094247553,"legs":[{"id":"flight","kind":"flight","code":"disrupted","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-3PJZC3WH-1"},{"id":"hotel","kind":"hotel","code":"CLOSED","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"wave":-1,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-3PJZC3WH-2"}],"changes":[{"state":"done","at":1799094247546,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-3PJZC3WH-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","disrupted"]]}',0,'','+confirmed',1799094247000);
INSERT INTO sagakit_records VALUES(33,'01MBH5Z83TDAQ93PJZC3WH-p','payment',5,2,'01MBH5Z83TDAQ93PJZC3WH','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-3PJZC3WH-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(34,'01MBH5Z83TDAQ93PJZC3WH-2','hotel',4,2,'01MBH5Z83TDAQ93PJZC3WH','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-3PJZC3WH-2","brief":{"currency":"EUR"}}',0,'1vrq6hu','',0);
INSERT INTO sagakit_records VALUES(35,'01MBH5Z83TDAQ93PJZC3WH-1','flight',2,1,'01MBH5Z83TDAQ93PJZC3WH','','',4952694247549,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-3PJZC3WH-1","brief":{"currency":"EUR"}}',2,'1smfxeu','',0);
INSERT INTO sagakit_records VALUES(36,'01MBH5Z842MS0NDRZGQ2EH','trip',4,0,'','','',1799095149622,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","shortForm":true,"order":"sequential","sandbox":true,"endsAt":"2028-01-04T20:24:07.554Z","updatedAt":1799094249622,"legs":[{"id":"flight","kind":"flight","code":"aborting","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-DRZGQ2EH-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"wave":1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-DRZGQ2EH-2"},{"id":"car","kind":"car","code":"SILENT","suffix":"3","wave":2,"want":"released"}],"changes":[{"state":"undoing","reason":"customer_cancelled","at":1799094247554}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799094249622}]},"deadlines":[{"name":"attention","at":1799095149622}]}',0,'','+aborting',1799094249000);
INSERT INTO sagakit_records VALUES(37,'01MBH5Z842MS0NDRZGQ2EH-1','flight',2,1,'01MBH5Z842MS0NDRZGQ2EH','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830630247,"leg":{"kind":"flight"},"reference":"SBX-DRZGQ2EH-1"}',2,'152p1cm','',0);
INSERT INTO sagakit_records VALUES(38,'01MBH5Z843VMCSEH9ZRW63','trip',4,0,'','','',4952694247555,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799094249558,"legs":[{"id":"flight","kind":"flight","code":"capturing","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-EH9ZRW63-1"},{"id":"hotel","kind":"hotel","code":"SLOW","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-EH9ZRW63-2"}],"changes":[{"state":"booking","at":1799094247555,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":1,"standing":"held","reference":"SBX-EH9ZRW63-P"}}]},"deadlines":[{"name":"booking","at":4952694247555}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}',0,'','+pending',1799094249000);
INSERT INTO sagakit_records VALUES(39,'01MBH5Z843VMCSEH9ZRW63-p','payment',4,1,'01MBH5Z843VMCSEH9ZRW63','','',1799094249558,0,0,0,'','','{"want":"confirmed","known":"held","generation":2,"seq":1,"amount":45000,"currency":"EUR","reference":"SBX-EH9ZRW63-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(40,'01MBH5Z842MS0NDRZGQ2EH-2','hotel',2,1,'01MBH5Z842MS0NDRZGQ2EH','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830630247,"leg":{"kind":"hotel"},"reference":"SBX-DRZGQ2EH-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(41,'01MBH5Z843VMCSEH9ZRW63-1','flight',2,1,'01MBH5Z843VMCSEH9ZRW63','','',4952694247558,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-EH9ZRW63-1","brief":{"currency":"EUR"}}',2,'yn0tdv','',0);
INSERT INTO sagakit_records VALUES(42,'01MBH5Z843VMCSEH9ZRW63-2','hotel',84,42,'01MBH5Z843VMCSEH9ZRW63','','',4952694249558,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-EH9ZRW63-2","brief":{"currency":"EUR"}}',2,'zopyh','',0);
INSERT INTO sagakit_records VALUES(43,'01MBH5Z842MS0NDRZGQ2EH-3','car',97,48,'01MBH5Z842MS0NDRZGQ2EH','','',1799094249622,0,0,0,'','','{"want":"released","known":"pending","generation":2,"watchUntil":1830630247,"leg":{"kind":"car"},"brief":{"code":"SILENT"}}',0,'1kf0lxm','',0);
INSERT INTO sagakit_records VALUES(44,'01MBH5ZA4JMK3M4CYAMKHG','trip',1,0,'','','',4952694249618,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799094249618,"legs":[{"id":"flight","kind":"flight","code":"authorizing","suffix":"1","essential":true},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"details":{"beds":2}}],"changes":[{"state":"booking","at":1799094249618,"charge":{"suffix":"p","amount":45000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952694249618}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}',0,'','+pending',1799094249000);
INSERT INTO sagakit_records VALUES(45,'01MBH5ZA4JMK3M4CYAMKHG-p','payment',2,0,'01MBH5ZA4JMK3M4CYAMKHG','','',1799094249618,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","token":"card","since":1799094249}',0,'','',0);
INSERT INTO sagakit_records VALUES(46,'01MBH5Z83PXQ3KSZ9D3WGS-phw23','payment',2,0,'01MBH5Z83PXQ3KSZ9D3WGS','','',1799094249620,0,0,0,'','','{"want":"held","generation":1,"amount":30000,"currency":"EUR","token":"tok_s3cret","since":1799094249}',0,'','',0);
INSERT INTO sagakit_records VALUES(47,'01MBH5Z83F24B7HFD2ZMR6-r5yn3','payment',1,0,'01MBH5Z83F24B7HFD2ZMR6','','',1799094249623,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","refunds":"01MBH5Z83F24B7HFD2ZMR6-p"}',0,'','',0);
INSERT INTO sagakit_records VALUES(50,'01MBH5ZA4TMA50R8XPK7E4','trip.broadcast',1,0,'01MBH5ZA4T9MD3JK37D1S1','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"of":"flight","supplier":"flight","code":"NOBODY","at":1799094249626}}',0,'','',0);
INSERT INTO sagakit_records VALUES(51,'01MBH5ZA4W391QF0YVHS81','trip',3,0,'','','',1799094251000,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","sandbox":true,"endsAt":"2028-01-04T20:24:09.628Z","updatedAt":1799094249630,"legs":[{"id":"flight","kind":"flight","code":"pending","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-F0YVHS81-1"},{"id":"hotel","kind":"hotel","code":"SILENT","suffix":"2","essential":true,"want":"held"}],"changes":[{"state":"booking","at":1799094249628}]},"deadlines":[{"name":"booking","at":1799094251000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}',0,'','+pending',1799094249000);
INSERT INTO sagakit_records VALUES(52,'01MBH5ZA4W391QF0YVHS81-1','flight',2,1,'01MBH5ZA4W391QF0YVHS81','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830630249,"leg":{"kind":"flight"},"reference":"SBX-F0YVHS81-1"}',2,'1n1xsc9','',0);
INSERT INTO sagakit_records VALUES(53,'01MBH5ZA4W391QF0YVHS81-2','hotel',2,1,'01MBH5ZA4W391QF0YVHS81','','',1799094249640,0,0,0,'','','{"want":"held","known":"pending","generation":1,"tries":1,"watchUntil":1830630249,"leg":{"kind":"hotel"},"request":{"kind":"hotel","code":"SILENT"}}',0,'1kf0lxm','',0);
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL, taken INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_keys VALUES('trip.flightCode','authorizing',44,1799094249618848);
INSERT INTO sagakit_keys VALUES('trip.flightCode','capturing',38,1799094247555870);
INSERT INTO sagakit_keys VALUES('trip.flightCode','changing',28,1799094247542144);
INSERT INTO sagakit_keys VALUES('trip.flightCode','confirmed',4,1799094246468462);
INSERT INTO sagakit_keys VALUES('trip.flightCode','disrupted',32,1799094247546445);
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',51,1799094249628340);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4,1799094246468462);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',28,1799094247542144);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',44,1799094249618848);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',51,1799094249628340);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',38,1799094247555870);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBH5Z71YBC4P4JYWW877',1799094246462,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBH5Z71YBC4P4JYWW877',1799094246465,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBH5Z71YBC4P4JYWW877',1799094246465,replace('<	FlightBooked	"SBX-4JYWW877-1"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBH5Z71YBC4P4JYWW877',1799094246466,replace('>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBH5Z71YBC4P4JYWW877',1799094246466,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBH5Z7245QBG0PAFCJGQ',1799094246468,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBH5Z7245QBG0PAFCJGQ',1799094246469,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBH5Z7245QBG0PAFCJGQ',1799094246470,replace('<	FlightBooked	"SBX-0PAFCJGQ-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBH5Z7245QBG0PAFCJGQ',1799094246471,replace('<	HotelBooked	"SBX-0PAFCJGQ-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBH5Z7245QBG0PAFCJGQ',1799094246472,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBH5Z729C8Y9K7P7XWYS',1799094246473,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBH5Z729C8Y9K7P7XWYS',1799094246475,replace('<	HotelBooked	"SBX-K7P7XWYS-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBH5Z729C8Y9K7P7XWYS',1799094246475,replace('<	FlightBooked	"SBX-K7P7XWYS-1"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBH5Z729C8Y9K7P7XWYS',1799094247493,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBH5Z8318RA0PSV58SE5',1799094247521,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBH5Z8318RA0PSV58SE5',1799094247522,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBH5Z8318RA0PSV58SE5',1799094247523,replace('<	FlightBooked	"SBX-PSV58SE5-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBH5Z8318RA0PSV58SE5',1799094247524,replace('<	HotelBooked	"SBX-PSV58SE5-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBH5Z8318RA0PSV58SE5',1799094247525,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBH5Z836ES92BWC7BJAC',1799094247526,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBH5Z836ES92BWC7BJAC',1799094247527,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBH5Z836ES92BWC7BJAC',1799094247527,replace('<	FlightBooked	"SBX-BWC7BJAC-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBH5Z836ES92BWC7BJAC',1799094247528,replace('<	HotelBooked	"SBX-BWC7BJAC-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBH5Z836ES92BWC7BJAC',1799094247529,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBH5Z8318RA0PSV58SE5',1799094247530,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBH5Z836ES92BWC7BJAC',1799094247531,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBH5Z8318RA0PSV58SE5',1799094247531,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBH5Z8318RA0PSV58SE5',1799094247532,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBH5Z836ES92BWC7BJAC',1799094247532,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBH5Z836ES92BWC7BJAC',1799094247532,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	UpdateTrip	"cancelling: customer_cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBH5Z8318RA0PSV58SE5',1799094247534,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBH5Z83F24B7HFD2ZMR6',1799094247535,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBH5Z83F24B7HFD2ZMR6',1799094247536,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBH5Z83F24B7HFD2ZMR6',1799094247537,replace('<	FlightBooked	"SBX-HFD2ZMR6-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBH5Z83F24B7HFD2ZMR6',1799094247538,replace('<	HotelBooked	"SBX-HFD2ZMR6-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBH5Z83F24B7HFD2ZMR6',1799094247538,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBH5Z83KB7J6CW869V0D',1799094247539,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBH5Z83KB7J6CW869V0D',1799094247540,replace('<	FlightBooked	"SBX-CW869V0D-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBH5Z83KB7J6CW869V0D',1799094247540,replace('<	HotelBooked	"SBX-CW869V0D-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBH5Z83KB7J6CW869V0D',1799094247541,replace('<	CarBooked	"SBX-CW869V0D-3"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBH5Z83PXQ3KSZ9D3WGS',1799094247542,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBH5Z83PXQ3KSZ9D3WGS',1799094247543,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBH5Z83PXQ3KSZ9D3WGS',1799094247543,replace('<	HotelBooked	"SBX-SZ9D3WGS-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBH5Z83PXQ3KSZ9D3WGS',1799094247544,replace('<	FlightBooked	"SBX-SZ9D3WGS-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBH5Z83PXQ3KSZ9D3WGS',1799094247545,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBH5Z83TDAQ93PJZC3WH',1799094247546,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBH5Z83TDAQ93PJZC3WH',1799094247547,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBH5Z83TDAQ93PJZC3WH',1799094247548,replace('<	HotelBooked	"SBX-3PJZC3WH-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBH5Z83TDAQ93PJZC3WH',1799094247549,replace('<	FlightBooked	"SBX-3PJZC3WH-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBH5Z83TDAQ93PJZC3WH',1799094247550,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBH5Z83YWQ2Y5YFG3A69',1799094247550,replace('<	HotelWithdrawn	"CLOSED"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBH5Z83TDAQ93PJZC3WH',1799094247552,replace('<	HotelWithdrawn	"CLOSED"\n>	WithdrawHotel\n<	HotelCancelled\n>	UpdateTrip\n>	AnnounceTripDisruption\n>	FlagTrip	"hotel: the supplier has cancelled it"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBH5Z83TDAQ93PJZC3WH',1799094247553,replace('>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBH5Z842MS0NDRZGQ2EH',1799094247554,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBH5Z843VMCSEH9ZRW63',1799094247555,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBH5Z842MS0NDRZGQ2EH',1799094247555,replace('<	FlightBooked	"SBX-DRZGQ2EH-1"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBH5Z843VMCSEH9ZRW63',1799094247557,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBH5Z842MS0NDRZGQ2EH',1799094247557,replace('<	HotelBooked	"SBX-DRZGQ2EH-2"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBH5Z843VMCSEH9ZRW63',1799094247558,replace('<	FlightBooked	"SBX-EH9ZRW63-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(60,'01MBH5Z843VMCSEH9ZRW63',1799094249558,replace('<	HotelBooked	"SBX-EH9ZRW63-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(61,'01MBH5ZA4JMK3M4CYAMKHG',1799094249618,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(62,'01MBH5Z83PXQ3KSZ9D3WGS',1799094249620,replace('>	RequestTripChange	"add hotel, drop hotel, charge 30000"\n<	TripChangeRequested\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(63,'01MBH5Z83F24B7HFD2ZMR6',1799094249621,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(64,'01MBH5Z83F24B7HFD2ZMR6',1799094249622,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(65,'01MBH5Z842MS0NDRZGQ2EH',1799094249622,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(66,'01MBH5Z83F24B7HFD2ZMR6',1799094249623,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(67,'01MBH5ZA4R10683X867Y6P',1799094249624,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(68,'01MBH5ZA4T9MD3JK37D1S1',1799094249626,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(69,'01MBH5Z83KB7J6CW869V0D',1799094249626,replace('<	FlightWithdrawn	"noticed"\n>	WithdrawFlight\n<	FlightCancelled\n>	CancelCar\n>	CancelHotel\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(70,'01MBH5Z83KB7J6CW869V0D',1799094249627,replace('>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(71,'01MBH5ZA4W391QF0YVHS81',1799094249628,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(72,'01MBH5Z83KB7J6CW869V0D',1799094249629,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(73,'01MBH5ZA4W391QF0YVHS81',1799094249629,replace('operator	MoveTripDeadline	"to 2027-01-04T20:24:11Z"	"operator"\n<	TripDeadlineMoved\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(74,'01MBH5ZA4W391QF0YVHS81',1799094249630,replace('<	FlightBooked	"SBX-F0YVHS81-1"\n>	UpdateTrip\n','\n',char(10)));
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
INSERT INTO sagakit_database VALUES('46f4800643c95e6d');
CREATE TABLE sagakit_subscribers (
    owner  TEXT NOT NULL,
    kind   TEXT NOT NULL,
    holder INTEGER NOT NULL,
    PRIMARY KEY (owner, kind, holder)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_subscribers VALUES('car','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('extra','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('flight','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('hotel','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('mail','.retired',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('mail.inbox','.retired',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('payment','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('sagakit.outbox','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.broadcast','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarBooked',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarCancelRefused',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarCancelled',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarChanged',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarHeld',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarMissing',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarRejected',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarStuck',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarUpdated',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarWithdrawn',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraBooked',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraCancelRefused',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraCancelled',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraChanged',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraHeld',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraMissing',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraRejected',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraStuck',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraUpdated',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraWithdrawn',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightBooked',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightCancelRefused',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightCancelled',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightChanged',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightHeld',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightMissing',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightRejected',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightStuck',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightUpdated',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightWithdrawn',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelBooked',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelCancelRefused',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelCancelled',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelChanged',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelHeld',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelMissing',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelRejected',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelStuck',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelUpdated',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelWithdrawn',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentAuthorized',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentCaptureDeclined',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentCaptured',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentDeclined',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentDisputed',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentNeedsAction',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefundFailed',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefunded',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefused',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentUpdated',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentVoided',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripCancelRequested',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripChangeRequested',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripCreated',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripDeadlineMoved',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripErased',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripResolved',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripRestored',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripRetryRequested',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('webhook','.retired',6714450074471310604);
INSERT INTO sagakit_subscribers VALUES('webhook.inbox','.retired',6714450074471310604);
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-04 20:24:06');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-04 20:24:06');
INSERT INTO trips_migrations VALUES(3,2,1,'2027-01-04 20:24:06');
INSERT INTO trips_migrations VALUES(4,3,1,'2027-01-04 20:24:06');
INSERT INTO trips_migrations VALUES(5,4,1,'2027-01-04 20:24:06');
INSERT INTO trips_migrations VALUES(6,5,1,'2027-01-04 20:24:06');
CREATE TABLE trips (
    seq             INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    idempotency_key BLOB,
    fingerprint     BLOB,
    status          TEXT    NOT NULL,
    attention       TEXT    NOT NULL DEFAULT '',
    reference       TEXT    NOT NULL,
    names           TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    settled_at      INTEGER NOT NULL DEFAULT 0,
    papers          TEXT    NOT NULL
) STRICT;
INSERT INTO trips VALUES(1,'01MBH5Z71YBC4P4JYWW877',X'6b',X'b79c768a44aae8d0404c11c0c837825c','aborted','','','',1799094246462,1799094246466,'{}');
INSERT INTO trips VALUES(2,'01MBH5Z7245QBG0PAFCJGQ',NULL,NULL,'confirmed','','',' zoe',1799094246468,1799094246472,'{"customer":{"name":"Zoë","email":"zoe@example.com"}}');
INSERT INTO trips VALUES(3,'01MBH5Z729C8Y9K7P7XWYS',NULL,NULL,'completed','','','',1799094246473,1799094246475,'{}');
INSERT INTO trips VALUES(4,'01MBH5Z8318RA0PSV58SE5',NULL,NULL,'cancelled','','','',1799094247521,1799094247525,'{}');
INSERT INTO trips VALUES(5,'01MBH5Z836ES92BWC7BJAC',NULL,NULL,'cancelling','hotel: the cancellation was refused: this booking cannot be cancelled','','',1799094247526,1799094247529,'{}');
INSERT INTO trips VALUES(6,'01MBH5Z83F24B7HFD2ZMR6',NULL,NULL,'cancelling','','','',1799094247535,1799094247538,'{}');
INSERT INTO trips VALUES(7,'01MBH5Z83KB7J6CW869V0D',NULL,NULL,'cancelling','','','',1799094247539,1799094247541,'{}');
INSERT INTO trips VALUES(8,'01MBH5Z83PXQ3KSZ9D3WGS',NULL,NULL,'confirmed','','','',1799094247542,1799094247545,'{}');
INSERT INTO trips VALUES(9,'01MBH5Z83TDAQ93PJZC3WH',NULL,NULL,'confirmed','hotel: the supplier has cancelled it','','',1799094247546,1799094247550,'{}');
INSERT INTO trips VALUES(10,'01MBH5Z842MS0NDRZGQ2EH',NULL,NULL,'aborting','','','',1799094247554,0,'{}');
INSERT INTO trips VALUES(11,'01MBH5Z843VMCSEH9ZRW63',NULL,NULL,'pending','','','',1799094247555,0,'{}');
INSERT INTO trips VALUES(12,'01MBH5ZA4JMK3M4CYAMKHG',NULL,NULL,'pending','','','',1799094249618,0,'{"legs":[{},{"details":{"beds":2}}]}');
INSERT INTO trips VALUES(13,'01MBH5ZA4W391QF0YVHS81',NULL,NULL,'pending','','','',1799094249628,0,'{}');
CREATE TABLE trips_terms (
    term TEXT    NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (term, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO trips_terms VALUES('= sbx-0pafcjgq-1',2);
INSERT INTO trips_terms VALUES('= sbx-0pafcjgq-2',2);
INSERT INTO trips_terms VALUES('= sbx-0pafcjgq-p',2);
INSERT INTO trips_terms VALUES('= sbx-3pjzc3wh-1',9);
INSERT INTO trips_terms VALUES('= sbx-3pjzc3wh-2',9);
INSERT INTO trips_terms VALUES('= sbx-3pjzc3wh-p',9);
INSERT INTO trips_terms VALUES('= sbx-4jyww877-1',1);
INSERT INTO trips_terms VALUES('= sbx-8se5-r5yn3',4);
INSERT INTO trips_terms VALUES('= sbx-bwc7bjac-1',5);
INSERT INTO trips_terms VALUES('= sbx-bwc7bjac-2',5);
INSERT INTO trips_terms VALUES('= sbx-bwc7bjac-p',5);
INSERT INTO trips_terms VALUES('= sbx-cw869v0d-1',7);
INSERT INTO trips_terms VALUES('= sbx-cw869v0d-2',7);
INSERT INTO trips_terms VALUES('= sbx-cw869v0d-3',7);
INSERT INTO trips_terms VALUES('= sbx-drzgq2eh-1',10);
INSERT INTO trips_terms VALUES('= sbx-drzgq2eh-2',10);
INSERT INTO trips_terms VALUES('= sbx-eh9zrw63-1',11);
INSERT INTO trips_terms VALUES('= sbx-eh9zrw63-2',11);
INSERT INTO trips_terms VALUES('= sbx-eh9zrw63-p',11);
INSERT INTO trips_terms VALUES('= sbx-f0yvhs81-1',13);
INSERT INTO trips_terms VALUES('= sbx-hfd2zmr6-1',6);
INSERT INTO trips_terms VALUES('= sbx-hfd2zmr6-2',6);
INSERT INTO trips_terms VALUES('= sbx-hfd2zmr6-p',6);
INSERT INTO trips_terms VALUES('= sbx-k7p7xwys-1',3);
INSERT INTO trips_terms VALUES('= sbx-k7p7xwys-2',3);
INSERT INTO trips_terms VALUES('= sbx-psv58se5-1',4);
INSERT INTO trips_terms VALUES('= sbx-psv58se5-2',4);
INSERT INTO trips_terms VALUES('= sbx-psv58se5-p',4);
INSERT INTO trips_terms VALUES('= sbx-sz9d3wgs-1',8);
INSERT INTO trips_terms VALUES('= sbx-sz9d3wgs-2',8);
INSERT INTO trips_terms VALUES('= sbx-sz9d3wgs-p',8);
INSERT INTO trips_terms VALUES('= zoe@example.com',2);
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
INSERT INTO trips_terms VALUES('~ zoe',2);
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
INSERT INTO trips_ledger VALUES(1,1799094246472,'01MBH5Z7245QBG0PAFCJGQ','','charge',45000,'EUR','p','','SBX-0PAFCJGQ-P');
INSERT INTO trips_ledger VALUES(2,1799094247525,'01MBH5Z8318RA0PSV58SE5','','charge',45000,'EUR','p','','SBX-PSV58SE5-P');
INSERT INTO trips_ledger VALUES(3,1799094247529,'01MBH5Z836ES92BWC7BJAC','','charge',45000,'EUR','p','','SBX-BWC7BJAC-P');
INSERT INTO trips_ledger VALUES(4,1799094247534,'01MBH5Z8318RA0PSV58SE5','','refund',45000,'EUR','r5yn3','','SBX-8SE5-R5YN3');
INSERT INTO trips_ledger VALUES(5,1799094247538,'01MBH5Z83F24B7HFD2ZMR6','','charge',45000,'EUR','p','','SBX-HFD2ZMR6-P');
INSERT INTO trips_ledger VALUES(6,1799094247545,'01MBH5Z83PXQ3KSZ9D3WGS','','charge',45000,'EUR','p','','SBX-SZ9D3WGS-P');
INSERT INTO trips_ledger VALUES(7,1799094247550,'01MBH5Z83TDAQ93PJZC3WH','','charge',45000,'EUR','p','','SBX-3PJZC3WH-P');
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-04 20:24:06');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-04 20:24:06');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('hotel','01MBH5Z83YDVT2YMAHW9A7',1799094247550);
INSERT INTO supplier_callbacks VALUES('flight','01MBH5ZA4RJGC7HXT48E2Q',1799094249624);
INSERT INTO supplier_callbacks VALUES('flight','01MBH5ZA4TFJE3QX2EYYRK',1799094249626);
CREATE TABLE people_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO people_migrations VALUES(1,0,1,'2027-01-04 20:24:06');
INSERT INTO people_migrations VALUES(2,1,1,'2027-01-04 20:24:06');
CREATE TABLE people_sessions (
    id         TEXT   NOT NULL PRIMARY KEY,
    key_mark   TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE TABLE people_audit (
    id     TEXT   NOT NULL PRIMARY KEY,
    at     BIGINT NOT NULL,
    actor  TEXT   NOT NULL,
    action TEXT   NOT NULL
);
INSERT INTO people_audit VALUES('01MBH5Z83ZTEGRWQE02R30',1799094247551,'operator','POST /v1/admin/suppliers/hotel/drop');
INSERT INTO people_audit VALUES('01MBH5Z849SSC6D7NHWC5G',1799094247561,'operator','POST /v1/admin/suppliers/payment/pause');
INSERT INTO people_audit VALUES('01MBH5ZA4HZH7ZWS1CKXGZ',1799094249617,'operator','POST /v1/admin/suppliers/car/pause');
INSERT INTO people_audit VALUES('01MBH5ZA4S5KKHY305JYQF',1799094249625,'operator','POST /v1/admin/suppliers/flight/drop');
INSERT INTO people_audit VALUES('01MBH5ZA4V1TDS1D0JTQAP',1799094249627,'operator','POST /v1/admin/suppliers/flight/drop');
INSERT INTO people_audit VALUES('01MBH5ZA4YYCE5V04GJPVD',1799094249630,'operator','POST /v1/admin/trips/01MBH5ZA4W391QF0YVHS81/deadline');
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-04 20:24:06');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-04 20:24:06');
INSERT INTO sandbox_migrations VALUES(3,2,1,'2027-01-04 20:24:06');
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
INSERT INTO sandbox_bookings VALUES('01MBH5Z71YBC4P4JYWW877-1','flight','aborted','cancelled',1,1799094246464,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z71YBC4P4JYWW877-2','hotel','FULL','rejected',1,1799094246464,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z7245QBG0PAFCJGQ-1','flight','confirmed','booked',1,1799094246470,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z7245QBG0PAFCJGQ-2','hotel','H','booked',1,1799094246470,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z729C8Y9K7P7XWYS-1','flight','completed','booked',1,1799094246474,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z729C8Y9K7P7XWYS-2','hotel','H','booked',1,1799094246474,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z8318RA0PSV58SE5-1','flight','cancelled','cancelled',1,1799094247523,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z8318RA0PSV58SE5-2','hotel','H','cancelled',1,1799094247523,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z836ES92BWC7BJAC-1','flight','flagged','cancelled',1,1799094247527,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z836ES92BWC7BJAC-2','hotel','NOCANCEL','booked',1,1799094247527,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83F24B7HFD2ZMR6-1','flight','refunding','cancelled',1,1799094247537,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83F24B7HFD2ZMR6-2','hotel','H','cancelled',1,1799094247537,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83KB7J6CW869V0D-1','flight','noticed','cancelled',1,1799094247540,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83KB7J6CW869V0D-2','hotel','H','cancelled',1,1799094247540,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83KB7J6CW869V0D-3','car','C','booked',1,1799094247540,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83PXQ3KSZ9D3WGS-2','hotel','H','booked',1,1799094247543,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83PXQ3KSZ9D3WGS-1','flight','changing','booked',1,1799094247544,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83TDAQ93PJZC3WH-2','hotel','CLOSED','cancelled',1,1799094247547,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z83TDAQ93PJZC3WH-1','flight','disrupted','booked',1,1799094247548,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z842MS0NDRZGQ2EH-1','flight','aborting','booked',1,1799094247555,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z842MS0NDRZGQ2EH-2','hotel','H','booked',1,1799094247556,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z843VMCSEH9ZRW63-1','flight','capturing','booked',1,1799094247558,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z843VMCSEH9ZRW63-2','hotel','SLOW','booked',1,1799094247558,0);
INSERT INTO sandbox_bookings VALUES('01MBH5Z842MS0NDRZGQ2EH-3','car','SILENT','pending',1,1799094247558,0);
INSERT INTO sandbox_bookings VALUES('01MBH5ZA4W391QF0YVHS81-1','flight','pending','booked',1,1799094249629,0);
INSERT INTO sandbox_bookings VALUES('01MBH5ZA4W391QF0YVHS81-2','hotel','SILENT','pending',1,1799094249629,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL, behaviour TEXT NOT NULL DEFAULT '', asked_at BIGINT NOT NULL DEFAULT 0);
INSERT INTO sandbox_payments VALUES('01MBH5Z7245QBG0PAFCJGQ-p','captured',45000,'',1799094246469);
INSERT INTO sandbox_payments VALUES('01MBH5Z8318RA0PSV58SE5-p','captured',45000,'',1799094247522);
INSERT INTO sandbox_payments VALUES('01MBH5Z836ES92BWC7BJAC-p','captured',45000,'',1799094247526);
INSERT INTO sandbox_payments VALUES('01MBH5Z83F24B7HFD2ZMR6-p','captured',45000,'',1799094247536);
INSERT INTO sandbox_payments VALUES('01MBH5Z83PXQ3KSZ9D3WGS-p','captured',45000,'',1799094247542);
INSERT INTO sandbox_payments VALUES('01MBH5Z83TDAQ93PJZC3WH-p','captured',45000,'',1799094247546);
INSERT INTO sandbox_payments VALUES('01MBH5Z843VMCSEH9ZRW63-p','authorized',45000,'',1799094247556);
CREATE TABLE sandbox_refunds (
    payment_id TEXT   NOT NULL,
    id         TEXT   NOT NULL,
    amount     BIGINT NOT NULL,
    status     TEXT   NOT NULL,
    PRIMARY KEY (payment_id, id)
);
INSERT INTO sandbox_refunds VALUES('01MBH5Z8318RA0PSV58SE5-p','01MBH5Z8318RA0PSV58SE5-r5yn3',45000,'refunded');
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
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-04 20:24:06');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-04 20:24:06');
INSERT INTO service_migrations VALUES(3,2,1,'2027-01-04 20:24:06');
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
INSERT INTO sqlite_sequence VALUES('trips_migrations',6);
INSERT INTO sqlite_sequence VALUES('supplier_migrations',2);
INSERT INTO sqlite_sequence VALUES('people_migrations',2);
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
CREATE INDEX trips_created ON trips (created_at);
CREATE INDEX trips_ledger_at ON trips_ledger (at);
CREATE INDEX supplier_callbacks_received ON supplier_callbacks (received_at);
CREATE INDEX people_audit_at ON people_audit (at, id);
CREATE INDEX sandbox_seats ON sandbox_bookings (supplier, code) WHERE seated = 1;
COMMIT;
